# The shell outlives the write that was refused, and exits as the reference does.
[ "$1" = reference ] || head -c 30000000 /dev/zero > "$TMPDIR/large"
echo same
