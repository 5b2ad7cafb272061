import { expect, test } from "vitest";
import { arcade } from "../fixtures/arcade";
import { byLength } from "../long";
import { check, shareBrowser } from "./harness";

shareBrowser();

for (const [tags, cases] of byLength(
  [
    [
      "only scrolls",
      {
        title: "",
        startInput: "",
        playInput: "onkeydown = () => {}",
        body: '<div style="height:3000px;background:linear-gradient(red,blue)"></div>',
      },
    ],
    [
      "has a button that lights up just where the mouse is first moved",
      {
        playInput: "",
        title: "pen.fillStyle = lit ? '#ff0' : '#888'; pen.fillRect(200, 245, 40, 30)",
        startInput:
          "var lit; canvas.onmousemove = (e) => { lit = e.offsetX > 200 && e.offsetX < 240 && e.offsetY > 245 && e.offsetY < 275; }",
      },
    ],
  ],
  [
    ["animates and hears nothing", { startInput: "", playInput: "", title: "" }],
    [
      "only lights up under the mouse",
      {
        playInput: "",
        title: "pen.fillStyle = lit ? '#ff0' : '#888'; pen.fillRect(150, 200, 120, 60)",
        startInput:
          "var lit; canvas.onmousemove = (e) => { lit = e.offsetX > 150 && e.offsetX < 270 && e.offsetY > 200 && e.offsetY < 260; }",
      },
    ],
    [
      "only has a working mute button",
      {
        playInput: "",
        title: "pen.fillStyle = mute ? '#f00' : '#0f0'; pen.fillRect(430, 300, 40, 40)",
        startInput:
          "var mute; canvas.onclick = (e) => { if (e.offsetX > 430 && e.offsetY > 300) mute = !mute; }",
      },
    ],
  ],
))
  test.each(cases)("a page that %s is never playable", tags, async (_, parts) => {
    expect(["broken", "inconclusive"]).toContain((await check(arcade(parts))).report.verdict);
  });
