IFS=:
list='a::b c'
printf '[%s]' $list
echo
