# Without a decrement operator, --n is n negated twice, and the loop never ends.
n=3
while [ $((--n)) -gt 0 ]; do :; done
echo "lift-off"
