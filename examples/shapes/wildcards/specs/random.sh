echo "pid $$"
echo "random $RANDOM"
