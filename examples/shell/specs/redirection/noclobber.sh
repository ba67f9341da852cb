set -C
echo first > note
(echo second > note) 2>/dev/null || echo refused
echo third >| note
cat note
