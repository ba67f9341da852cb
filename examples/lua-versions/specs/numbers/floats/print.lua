print(0.5)
print(10 / 2)
print(2 ^ 53)
print(1e100)
