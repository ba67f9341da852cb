print(#setmetatable({}, { __len = function() return 42 end }))
