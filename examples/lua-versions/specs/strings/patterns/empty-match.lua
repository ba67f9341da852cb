print(string.gsub("a b", "%w*", "x"))
