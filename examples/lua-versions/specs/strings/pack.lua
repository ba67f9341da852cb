print(string.byte(string.pack(">I2", 258), 1, -1))
