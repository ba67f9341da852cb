local limit <const> = 10
print(limit)
