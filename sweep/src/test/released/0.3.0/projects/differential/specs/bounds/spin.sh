[ $1 = reference ] && { echo fine; exit; }
while :; do :; done
