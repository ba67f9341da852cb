[ 1 -eq one ]      # ERROR "one"
[ a == a ]
true
