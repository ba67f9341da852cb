-- Counts primes, to measure loops over a table.
local limit, composite, count = 500000, {}, 0
for n = 1, limit do composite[n] = false end
for n = 2, limit do
  if not composite[n] then
    count = count + 1
    for multiple = n * 2, limit, n do composite[multiple] = true end
  end
end
print(count)
