if [ $1 = v1.0 ]; then echo 1; else echo 1.5; fi
