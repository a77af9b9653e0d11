local Spring = {}
Spring.__index = Spring

function Spring.new(x, y)
  return setmetatable({x = x, y = y, power = 470}, Spring)
end

function Spring:touch(player)
  if player.x == self.x and player.y >= self.y and player.vy > 0 then
    player.vy = -self.power
  end
end

return Spring
