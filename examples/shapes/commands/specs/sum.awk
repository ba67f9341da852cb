# RUN: seq 4 > %t
# RUN: %awk -f %s %t \
# RUN:   | grep -x 10
{ sum += $1 }
END { print sum }
