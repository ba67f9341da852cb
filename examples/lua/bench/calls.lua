-- Counts the paths across a grid the slow way, to measure function calls.
local function paths(x, y)
  if x == 0 or y == 0 then return 1 end
  return paths(x - 1, y) + paths(x, y - 1)
end
print(paths(11, 11))
