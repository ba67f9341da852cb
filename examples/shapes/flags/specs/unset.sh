# flags: -u
# fails
echo "$nothing"
