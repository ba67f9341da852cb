x=1
#### right
echo $x # expect: 1
#### wrong
echo 1 # expect: 1
echo $x # expect: 2
#### refused
typo
echo 1 # expect: 1
#### mistyped
: # expect 3
