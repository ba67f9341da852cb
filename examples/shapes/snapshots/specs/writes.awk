BEGIN { print "done"; print 6 * 7 > out }
