echo before
echo careful >&2
echo after
