PATH=$TMPDIR; echo 'echo sourced' > "$TMPDIR/library"
source "$TMPDIR/library"
