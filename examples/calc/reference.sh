# The reference: the shell's own arithmetic, for each line of a file.
while read -r line; do
  (echo "$(($line))") 2>/dev/null || echo error
done <"$1"
