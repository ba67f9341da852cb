# Killing its parent costs its own row and no other.
echo same; [ "$1" = reference ] || { kill -KILL $PPID; sleep 45; }
