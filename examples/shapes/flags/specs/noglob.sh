# flags: -f
echo *
