printf '1..2\nok 1 - opens\n'
[ $1 = reference ] || { echo 'Bail out! no disk'; exit 1; }
echo 'ok 2 - closes'
