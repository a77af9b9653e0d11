local player = require("player")
local Spring = require("spring")
local springs = {Spring.new(200, 250)}
local frame, low, best = 0, 300, 0

function love.keypressed(key)
  if key == "space" then
    player:jump()
  end
end

function love.update()
  player:update(1 / 60)
  for _, spring in ipairs(springs) do
    spring:touch(player)
  end
  frame = frame + 1
  low = math.max(low, player.y)
  best = math.max(best, low - player.y)
  if frame == 900 then
    love.event.push("keypressed", "space", "space", false)
  elseif frame == 1000 then
    print("height " .. best)
    player.x, player.y, low, best = 200, 240, 240, 0
  elseif frame == 1060 then
    print("spring " .. best)
    love.event.quit()
  end
end
