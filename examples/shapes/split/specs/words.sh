word=specs

#### length
echo "${#word}"

#### substring
echo "${word:1:3}"

#### suffix
echo "${word%s}"
