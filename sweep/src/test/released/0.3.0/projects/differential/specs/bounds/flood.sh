[ $1 = reference ] && { echo fine; exit; }
seq 400
