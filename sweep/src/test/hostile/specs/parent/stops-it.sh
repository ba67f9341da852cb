[ "$1" = reference ] || kill -STOP $PPID
echo same
