print(math.floor(-2.5), math.ceil(2.1), string.format("%.3f", 2 / 3))
