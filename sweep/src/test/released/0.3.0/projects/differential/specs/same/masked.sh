echo "done in $$ ms"
