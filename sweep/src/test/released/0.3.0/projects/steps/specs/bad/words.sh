#### refused
typo
#### accepted
x=1
