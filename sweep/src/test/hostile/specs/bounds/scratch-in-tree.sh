[ "$1" = reference ] || for i in 1 2 3 4; do head -c 3000000 /dev/zero > part$i; done
echo same
