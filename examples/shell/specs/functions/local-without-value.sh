# Does a new local start empty, or with the outer value?
value=outer
peek() { local value; echo "[$value]"; }
peek
