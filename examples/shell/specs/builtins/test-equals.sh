if [ a == a ]; then echo equal; else echo refused; fi
