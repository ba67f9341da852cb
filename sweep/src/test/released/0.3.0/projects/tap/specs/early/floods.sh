printf '1..1\nok 1 - starts\n'
[ $1 = reference ] || printf '#%2000s\n' .
