[ $1 = reference ] && { echo 8; exit; }
echo "cannot raise 2 to 3" >&2; exit 2
