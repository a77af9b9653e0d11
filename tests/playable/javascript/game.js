const { Hero } = require("./hero");

const STEP = 1 / 60;
const hero = new Hero(300);
const keys = { space: false };
let top = hero.y;

process.stdin.on("data", () => (keys.space = true));

function update() {
  hero.update(keys, STEP);
  top = Math.min(top, hero.y);
  if (hero.grounded && top < hero.floor) {
    console.log("height", hero.floor - top);
    process.exit();
  }
}

setInterval(update, 1000 / 60);
