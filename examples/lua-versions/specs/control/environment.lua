local print = print
local _ENV = { name = "inner" }
print(name)
