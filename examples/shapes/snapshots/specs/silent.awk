BEGIN { x = 1 }
