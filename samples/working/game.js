import { draw, HEIGHT, WIDTH } from "./draw.js";

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LANTERN_SPEED = 340;
const REACH = 36;

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const held = new Set();
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

const newFirefly = (x) => ({
  x,
  y: 70 + Math.random() * (HEIGHT - 200),
  speed: 45 + Math.random() * 70,
  phase: Math.random() * Math.PI * 2,
});

const world = {
  seconds: 0,
  score: 0,
  lantern: null,
  fireflies: Array.from({ length: 12 }, () => newFirefly(Math.random() * WIDTH)),
};

function steer(lantern, seconds) {
  for (const key of held) {
    const [dx, dy] = DIRECTIONS[key];
    lantern.x = clamp(lantern.x + dx * LANTERN_SPEED * seconds, 30, WIDTH - 30);
    lantern.y = clamp(lantern.y + dy * LANTERN_SPEED * seconds, 40, HEIGHT - 60);
  }
}

function update(seconds) {
  const { lantern } = world;
  world.seconds += seconds;
  if (lantern) steer(lantern, seconds);
  for (const fly of world.fireflies) {
    fly.x -= fly.speed * seconds;
    fly.y += Math.sin(world.seconds * 2 + fly.phase) * 36 * seconds;
    const caught = lantern && Math.hypot(fly.x - lantern.x, fly.y - lantern.y) < REACH;
    if (caught) world.score += 1;
    if (caught || fly.x < -20) Object.assign(fly, newFirefly(WIDTH + 20));
  }
}

function showMenu() {
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const menu = element("div", { className: "menu" });
  const play = element("button", { textContent: "Play" });
  play.addEventListener("click", () => {
    menu.remove();
    world.lantern = { x: WIDTH / 2, y: HEIGHT / 2 };
    canvas.focus();
  });
  menu.append(
    element("h1", { textContent: "Firefly Night" }),
    element("p", { textContent: "Steer the lantern with the arrow keys and gather the fireflies." }),
    play,
  );
  document.body.append(menu);
}

canvas.addEventListener("keydown", (event) => {
  if (!(event.key in DIRECTIONS)) return;
  event.preventDefault();
  held.add(event.key);
});
canvas.addEventListener("keyup", (event) => held.delete(event.key));
canvas.addEventListener("blur", () => held.clear());

let previous;
function frame(now) {
  update(Math.min(now - (previous ?? now), 100) / 1000);
  previous = now;
  draw(context, world);
  requestAnimationFrame(frame);
}

showMenu();
requestAnimationFrame(frame);
