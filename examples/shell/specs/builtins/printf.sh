printf '%5s|%-5s|%03d|%x\n' a b 7 255
