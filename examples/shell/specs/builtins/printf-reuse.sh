# The format is used again until the arguments run out.
printf '<%s>' one two three
echo
