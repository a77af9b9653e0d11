local JUMP_SPEED = 330
local world, hero, start, top
local frame = 0

function love.load()
  world = love.physics.newWorld(0, 900)
  local floor = love.physics.newBody(world, 0, 120, "static")
  love.physics.newFixture(floor, love.physics.newRectangleShape(200, 20))
  hero = love.physics.newBody(world, 0, 100, "dynamic")
  love.physics.newFixture(hero, love.physics.newRectangleShape(20, 20))
end

function love.keypressed(key)
  if key == "space" then
    hero:setLinearVelocity(0, -JUMP_SPEED)
  end
end

function love.update()
  world:update(1 / 60)
  frame = frame + 1
  if frame == 60 then
    start, top = hero:getY(), hero:getY()
    love.event.push("keypressed", "space", "space", false)
  elseif frame > 60 then
    top = math.min(top, hero:getY())
  end
  if frame == 120 then
    print("height " .. start - top)
    love.event.quit()
  end
end
