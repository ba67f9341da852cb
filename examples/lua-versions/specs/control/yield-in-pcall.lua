print(coroutine.wrap(function() return pcall(coroutine.yield, "yielded") end)())
