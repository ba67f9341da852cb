[ $1 = reference ] && { echo fine; exit; }
echo "vm.c:88: the stack is empty" >&2; kill -ABRT $$
