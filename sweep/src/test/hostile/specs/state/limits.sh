[ "$1" = reference ] && { echo 0 8192 1024 3; exit; }
echo $(ulimit -c) $(ulimit -S -s) $(ulimit -S -n) $(ulimit -H -t)
