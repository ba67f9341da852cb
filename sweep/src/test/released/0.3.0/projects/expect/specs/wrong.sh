echo 4 # expect: 3
echo 5 # expect: 5
