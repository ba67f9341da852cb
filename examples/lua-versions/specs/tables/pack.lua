print(table.pack(1, nil, 3).n, table.unpack({ "a", "b" }))
