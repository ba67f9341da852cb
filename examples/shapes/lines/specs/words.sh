is() { [ "$2" = "$3" ] && echo "PASS $1" || echo "FAIL $1: got $2"; }

word=specs
is length "${#word}" 5
is suffix "${word%s}" spec
is braces "$(echo {a,b})" "a b"
echo done
