[ $1 = reference ] && { echo same; exit; }
echo same; echo "warning at 0x7f0011223344 in $0" >&2
