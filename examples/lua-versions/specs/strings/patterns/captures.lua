print(string.match("key = value", "^(%w+)%s*=%s*(%w+)$"))
print(string.find("f(a(b))", "%b()"))
