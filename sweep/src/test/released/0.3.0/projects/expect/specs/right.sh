echo 3 # expect: 3
