echo 'one\ttwo'
