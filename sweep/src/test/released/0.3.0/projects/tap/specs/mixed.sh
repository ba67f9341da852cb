echo 'ok 1 - adds'
echo 'ok 2 - adds'
if [ $1 = subject ]; then printf 'not ok 3 - carries\n# got 0\n'; else echo 'ok 3 - carries'; fi
echo 'not ok 4 - divides'
echo 'ok 5 # SKIP no floats'
echo 1..5
