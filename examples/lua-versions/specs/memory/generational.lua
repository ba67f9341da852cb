collectgarbage("incremental")
print(collectgarbage("generational"))
