export const WIDTH = 720;
export const HEIGHT = 540;

function sprite(width, height, paint) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  paint(canvas.getContext("2d"));
  return canvas;
}

function disc(context, x, y, radius, fill) {
  context.fillStyle = fill;
  context.beginPath();
  context.arc(x, y, radius, 0, Math.PI * 2);
  context.fill();
}

function glow(context, x, y, radius, colour) {
  const light = context.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, `${colour}aa`);
  light.addColorStop(1, `${colour}00`);
  disc(context, x, y, radius, light);
}

function hills(context, top, shift, fill) {
  context.fillStyle = fill;
  context.beginPath();
  context.moveTo(0, HEIGHT);
  for (let x = 0; x <= WIDTH; x += 8) {
    context.lineTo(x, top + Math.sin(x / 130 + shift) * 26 + Math.sin(x / 47 + shift * 3) * 8);
  }
  context.lineTo(WIDTH, HEIGHT);
  context.fill();
}

const scenery = sprite(WIDTH, HEIGHT, (context) => {
  const sky = context.createLinearGradient(0, 0, 0, HEIGHT);
  sky.addColorStop(0, "#0d1030");
  sky.addColorStop(0.55, "#3b2a6b");
  sky.addColorStop(0.85, "#c65f7b");
  context.fillStyle = sky;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  for (let star = 1; star <= 70; star++) {
    disc(context, (star * star * 37) % WIDTH, (star * 97) % 300, 0.6 + (star % 3) * 0.35, "#ffffffaa");
  }
  glow(context, 590, 110, 110, "#b9b4ff");
  disc(context, 590, 110, 38, "#f4f1ff");
  hills(context, 405, 0.5, "#46306b");
  hills(context, 450, 2.4, "#2b2152");
  hills(context, 497, 4.1, "#151434");
});

const firefly = sprite(40, 40, (context) => {
  glow(context, 20, 20, 20, "#c8ff7a");
  disc(context, 20, 20, 3.5, "#f6ffd6");
});

const lantern = sprite(160, 160, (context) => {
  glow(context, 80, 80, 80, "#ffb347");
  context.fillStyle = "#ff8a3d";
  context.beginPath();
  context.roundRect(58, 54, 44, 52, 18);
  context.fill();
  disc(context, 80, 80, 14, "#fff0b8");
  context.fillStyle = "#5b2333";
  context.fillRect(68, 49, 24, 7);
  context.fillRect(68, 104, 24, 7);
  context.fillRect(79, 111, 2, 14);
});

export function draw(context, world) {
  context.drawImage(scenery, 0, 0);
  for (const fly of world.fireflies) context.drawImage(firefly, fly.x - 20, fly.y - 20);
  if (!world.lantern) return;
  context.drawImage(lantern, world.lantern.x - 80, world.lantern.y - 80);
  context.fillStyle = "#fff6dc";
  context.font = "bold 24px system-ui, sans-serif";
  context.fillText(`Score ${world.score}`, 24, 42);
}
