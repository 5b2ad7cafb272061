import { expect, test } from "vitest";
import { arcade } from "../fixtures/arcade";
import { check, shareBrowser } from "./harness";

shareBrowser();

const lightsUp = (x, y, width, height) => ({
  playInput: "",
  title: `pen.fillStyle = lit ? '#ff0' : '#888'; pen.fillRect(${x}, ${y}, ${width}, ${height})`,
  startInput: `var lit; canvas.onmousemove = ({ offsetX: x, offsetY: y }) => {
    lit = x > ${x} && x < ${x + width} && y > ${y} && y < ${y + height};
  }`,
});

test.each([
  [
    "only scrolls",
    "broken input-dead",
    {
      title: "",
      startInput: "",
      playInput: "onkeydown = () => {}",
      body: '<div style="height:3000px;background:linear-gradient(red,blue)"></div>',
    },
  ],
  [
    "has a button that lights up just where the mouse is first moved",
    "broken input-dead",
    lightsUp(200, 245, 40, 30),
  ],
  [
    "shows a logo and then one flat colour",
    "broken blank-screen",
    {
      startInput: "onmousedown = () => {}",
      setup: `var shown = 0; draw = () => {
        pen.fillStyle = "#35a"; pen.fillRect(0, 0, 480, 360);
        if (++shown < 120) write("Made with Rocks", 180);
      }`,
    },
  ],
  ["animates and hears nothing", "broken input-dead", { startInput: "", playInput: "", title: "" }],
  ["only lights up under the mouse", "broken input-dead", lightsUp(150, 200, 120, 60)],
  [
    "only has a working mute button",
    "inconclusive no-way-in",
    {
      playInput: "",
      title: "pen.fillStyle = mute ? '#f00' : '#0f0'; pen.fillRect(430, 300, 40, 40)",
      startInput:
        "var mute; canvas.onclick = (e) => { if (e.offsetX > 430 && e.offsetY > 300) mute = !mute; }",
    },
  ],
  [
    "only switches between two looks",
    "inconclusive no-way-in",
    {
      playInput: "",
      title: "pen.fillStyle = '#fff'; pen.fillRect(other ? 40 : 260, 290, 180, 60)",
      startInput: "var other; canvas.onclick = () => { other = !other; }",
    },
  ],
])("a page that %s is %s", async (_, outcome, parts) => {
  expect((await check(arcade(parts))).outcome).toBe(outcome);
});
