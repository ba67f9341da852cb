do
  local file <close> = setmetatable({}, { __close = function() print("closed") end })
end
