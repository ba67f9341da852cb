[ $1 = reference ] && { echo fine; exit; }
echo "panic in 12 ms"
