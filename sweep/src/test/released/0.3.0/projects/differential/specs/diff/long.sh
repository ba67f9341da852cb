[ $1 = reference ] && { seq -s , 90; exit; }
seq -s , 90 | tr 8 x
