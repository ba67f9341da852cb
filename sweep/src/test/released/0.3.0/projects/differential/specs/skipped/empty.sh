echo "0 examples"
