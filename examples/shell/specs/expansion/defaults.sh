unset missing
empty=
echo "${missing-a} ${empty-b} ${empty:-c} ${missing:=d} $missing"
