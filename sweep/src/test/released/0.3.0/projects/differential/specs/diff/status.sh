[ $1 = reference ] && { echo same; echo why >&2; exit; }
echo same; echo why >&2; exit 3
