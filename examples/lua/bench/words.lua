-- Builds a text and counts its distinct words, to measure strings and patterns.
local parts = {}
for i = 1, 60000 do parts[i] = string.format("w%x", i * 7919 % 5003) end
local seen, distinct = {}, 0
for word in table.concat(parts, " "):gmatch("%w+") do
  if not seen[word] then seen[word], distinct = true, distinct + 1 end
end
print(distinct)
