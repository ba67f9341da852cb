word=banana
echo "${word//a/o}"
