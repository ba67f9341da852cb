[ $1 = reference ] && { seq 5; exit; }
printf "1\nzwei\n3\nvier\n5\n"
