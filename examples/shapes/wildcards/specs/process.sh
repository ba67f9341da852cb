echo "pid $$ in $PWD"
times
printf done
