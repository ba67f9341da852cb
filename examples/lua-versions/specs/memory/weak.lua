local cache = setmetatable({}, { __mode = "v" })
cache.item = {}
collectgarbage()
print(cache.item)
