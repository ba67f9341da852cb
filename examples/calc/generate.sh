# Prints one random expression for the seed in $1.
state=$(($1 * 2654435761 % 2147483648))

# Sets $pick to a number below $1.
draw() {
  state=$(((state * 1103515245 + 12345) % 2147483648))
  pick=$((state / 65536 % $1))
}

# Prints an expression that is nested at most $1 deep.
expression() {
  draw 3
  if [ "$1" = 0 ] || [ $pick = 0 ]; then
    draw 12
    printf %s $((pick - 2))
  else
    printf '('
    expression $(($1 - 1))
    draw 6
    printf ' %s ' "$(echo '+ - * / % <<' | cut -d ' ' -f $((pick + 1)))"
    expression $(($1 - 1))
    printf ')'
  fi
}

expression 3
echo
