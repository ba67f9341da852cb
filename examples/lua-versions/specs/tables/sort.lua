local words = { "pear", "fig", "apple" }
table.sort(words, function(a, b) return #a < #b end)
print(table.concat(words, " "))
