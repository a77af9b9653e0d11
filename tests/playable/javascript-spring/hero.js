const FEEL = { leap: 520, pull: 1400 };

class Hero {
  constructor(floor) {
    this.floor = floor;
    this.x = 0;
    this.y = floor;
    this.vy = 0;
    this.grounded = true;
  }

  update(keys, dt) {
    if (keys.space && this.grounded) {
      this.vy = -FEEL.leap;
      this.grounded = false;
    }
    this.y += this.vy * dt;
    this.vy += FEEL.pull * dt;
    if (this.y >= this.floor) {
      this.y = this.floor;
      this.vy = 0;
      this.grounded = true;
    }
  }
}

module.exports = { Hero };
