const { Hero } = require("./hero");
const { Spring } = require("./spring");

const STEP = 1 / 60;
const hero = new Hero(300);
const springs = [new Spring(200, 250, 600)];
const keys = { space: false };
let low = hero.y;
let best = 0;

process.stdin.on("data", () => (keys.space = true));

function update() {
  hero.update(keys, STEP);
  for (const spring of springs) spring.touch(hero);
  low = Math.max(low, hero.y);
  best = Math.max(best, low - hero.y);
  if (hero.x === 0 && hero.grounded && best > 0) {
    console.log("height", best);
    Object.assign(hero, { x: 200, y: 240, grounded: false });
    [low, best] = [240, 0];
  } else if (hero.x === 200 && hero.vy > 0 && best > 0) {
    console.log("spring", best);
    process.exit();
  }
}

setInterval(update, 1000 / 60);
