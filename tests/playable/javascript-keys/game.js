const FLOOR = 300;
const keys = {};
const hero = { y: FLOOR, vy: 0, grounded: true };

addEventListener("keydown", (event) => { keys[event.code] = true; });
addEventListener("keyup", (event) => { keys[event.code] = false; });

function update() {
  if (keys["Space"] && hero.grounded) hero.vy = -9;
  hero.y += hero.vy;
  hero.vy += 0.4;
  hero.grounded = hero.y >= FLOOR;
  if (hero.grounded) {
    hero.y = FLOOR;
    hero.vy = 0;
  }
  requestAnimationFrame(update);
}

requestAnimationFrame(update);
