local Player = {x = 0, y = 300, vy = 0, grounded = true}
local JUMP_SPEED, GRAVITY, FLOOR = 380, 950, 300

function Player:jump()
  if self.grounded then
    self.vy = -JUMP_SPEED
    self.grounded = false
  end
end

function Player:update(dt)
  self.vy = self.vy + GRAVITY * dt
  self.y = self.y + self.vy * dt
  if self.y >= FLOOR then
    self.y, self.vy, self.grounded = FLOOR, 0, true
  end
end

return Player
