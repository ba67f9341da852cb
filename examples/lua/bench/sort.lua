-- A case that times itself: five batches of sorts, reported as one line of JSON.
local iterations, times, checksum = 10, {}, 0
for batch = 1, 5 do
  local start = os.clock()
  for _ = 1, iterations do
    local list = {}
    for i = 1, 1000 do list[i] = i * 7919 % 1009 end
    table.sort(list, function(a, b) return a > b end)
    checksum = checksum + list[500]
  end
  times[batch] = string.format("%.1f", (os.clock() - start) * 1e9 / iterations)
end
print(string.format('{"ns_per_op": [%s], "iterations": %d, "checksum": %d}', table.concat(times, ", "), iterations, checksum))
