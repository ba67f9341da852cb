print(string.rep("ab", 3))
print(string.rep("ab", 3, ", "))
