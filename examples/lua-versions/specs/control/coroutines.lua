local next_square = coroutine.wrap(function()
  for i = 1, 3 do coroutine.yield(i * i) end
end)
print(next_square(), next_square(), next_square())
