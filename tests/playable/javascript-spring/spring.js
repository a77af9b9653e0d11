class Spring {
  constructor(x, y, power) {
    this.x = x;
    this.y = y;
    this.power = power;
  }

  touch(hero) {
    if (hero.x === this.x && hero.y >= this.y && hero.vy > 0) {
      hero.vy = -this.power;
    }
  }
}

module.exports = { Spring };
