# Neither stream is over the bound alone.
[ "$1" = reference ] || { head -c 2200000 /dev/zero; head -c 2200000 /dev/zero >&2; }
