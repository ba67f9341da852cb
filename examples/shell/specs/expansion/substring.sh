word=conformance
echo "${word:3:4}"
