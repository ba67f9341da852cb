# Deeper than any path can name, and still cleared for the next side.
ls "$TMPDIR"; cd "$TMPDIR" && perl -e 'mkdir "d" x 200 and chdir "d" x 200 for 1..30; print "deep\n"'
