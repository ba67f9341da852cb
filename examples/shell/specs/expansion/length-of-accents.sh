word=été
echo "${#word}"
