# An error in a special builtin ends a POSIX shell.
set -- one
shift 2
echo "still here"
