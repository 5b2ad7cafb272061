import sharp from "sharp";
import { expect, test } from "vitest";
import { arcade, startOnClick, webglGame } from "../fixtures/arcade";
import { check, shareBrowser, site } from "./harness";

shareBrowser();

test("a key that only canvas text names", async () => {
  const { report, inputs } = await check(
    arcade({
      title: 'write("Press M to start", 240)',
      startInput: 'addEventListener("keydown", (e) => e.code === "KeyM" && start())',
    }),
  );
  expect(report.route).toEqual(["Press M"]);
  expect(inputs.toSorted()).toEqual(["ArrowLeft", "ArrowRight"]);
});

test("a button that exists only as pixels is read", async () => {
  const label =
    '<svg xmlns="http://www.w3.org/2000/svg" width="110" height="36"><text y="28" font-size="30" font-family="sans-serif" fill="#fff">START</text></svg>';
  const png = await sharp(Buffer.from(label)).png().toBuffer();
  const { outcome, report } = await check({
    "/": arcade({
      head: '<img id="label" src="/label.png" hidden>',
      title: "pen.drawImage(label, 340, 310)",
      startInput: startOnClick(340, 310, 110, 36),
    }),
    "/label.png": (response) => response.end(png),
  });
  expect(outcome).toBe("playable");
  expect(report.route).toEqual(['Click "START"']);
});

test("a shape with no words is found", async () => {
  const { outcome } = await check(
    arcade({
      title: 'pen.fillStyle = "#fff"; pen.fillRect(70, 300, 26, 22)',
      startInput: startOnClick(70, 300, 26, 22),
    }),
  );
  expect(outcome).toBe("playable");
});

test("a consent banner, then menus that wait for CSS animations", async () => {
  const body = `<style>.menu{position:fixed;inset:0;background:#345;text-align:center;padding:200px}.out{animation:out .6s}@keyframes out{to{opacity:0}}</style>
    <div class="menu" onanimationend="this.remove(); start()"><button onclick="parentNode.className += ' out'">Easy</button></div>
    <div class="menu" onanimationend="this.remove()"><button onclick="parentNode.className += ' out'">Play</button></div>
    <div class="menu" id="consent">We use cookies <button onclick="fetch('/accepted')">Accept all</button><button onclick="parentNode.remove()">Reject all</button></div>`;
  const { report, site: served } = await check(arcade({ body, startInput: "", title: "" }));
  expect(report.route).toEqual(['Click "Reject all"', 'Click "Play"', 'Click "Easy"']);
  expect(report.method).toBe("twin");
  expect(served.requests).not.toContain("/accepted");
});

test("a game below the fold, in a cross-site frame, in a shadow root", async () => {
  const hide =
    'document.body.appendChild(document.createElement("div")).attachShadow({ mode: "closed" }).append(canvas)';
  const inner = await site(
    { "/": arcade({ setup: hide, title: 'write("Play", 240)', startInput: startOnClick(200, 215, 80, 35) }) },
    "localhost",
  );
  const { outcome, report } = await check(
    `<h1 style="height:900px">Portal</h1><iframe src="${inner.url}" width="600" height="420"></iframe>`,
  );
  expect(outcome).toBe("playable");
  expect(report).toMatchObject({ method: "twin", route: ['Click "Play"'] });
});

test("mouse movement under pointer lock", async () => {
  const { report } = await check(
    arcade({
      title: 'write("Click to play", 240)',
      startInput:
        'canvas.onclick = () => canvas.requestPointerLock(); document.addEventListener("pointerlockchange", start)',
      playInput:
        "onmousemove = (e) => { if (document.pointerLockElement) shipX = 20 + ((shipX + 440 + e.movementX) % 440); }",
    }),
  );
  expect(report.controls.map(({ kind }) => kind)).toEqual(["move"]);
});

test("drags", async () => {
  const playInput =
    "var from; canvas.onpointerdown = (e) => { from = e.clientX; }; canvas.onpointerup = (e) => { shipX = 20 + ((shipX + 420 + e.clientX - from) % 440); }";
  const { report } = await check(arcade({ playInput, setup: "start()" }));
  expect(report.controls.map(({ kind }) => kind)).toContain("drag");
});

test("touch on the mobile profile", async () => {
  const { report } = await check(
    arcade({
      head: '<meta name="viewport" content="width=device-width">',
      title: 'write("Tap to start", 240)',
      startInput: 'canvas.addEventListener("touchend", start)',
      playInput: 'canvas.addEventListener("touchstart", () => { shipX = 20 + ((shipX + 50) % 440); })',
    }),
    { device: "mobile" },
  );
  expect(report.verdict).toBe("playable");
  expect(report.controls[0].kind).toBe("touch");
});

test("a declared control that no heuristic would try", async () => {
  const playInput = 'onkeydown = (e) => { if (e.code === "Numpad7") shipX = 20 + ((shipX + 50) % 440); }';
  const { inputs } = await check(arcade({ playInput }), {
    inputSchema: { controls: [{ kind: "key", input: "Numpad7" }] },
  });
  expect(inputs).toEqual(["Numpad7"]);
});

test("a clicker is proved by its rising number", async () => {
  const { report } = await check(`<title>Cookie clicker</title><h1 id="count">0 cookies</h1>
    <div id="cookie" style="width:200px;height:200px;margin:auto;background:#a63" onclick="count.textContent = ++baked + ' cookies'"></div>
    <script>var baked = 0</script>`);
  expect(report.verdict).toBe("playable");
  expect(report.decisions.map(({ reasoning }) => reasoning).join()).toContain("number on the screen rise");
});

test("keys that cancel out are found after a long countdown", async () => {
  const { outcome } = await check(arcade({ setup: "start()", eachFrame: "if (played < 900) shipX = 240" }));
  expect(outcome).toBe("playable");
});

test("a game under an ad is started beside the ad", async () => {
  const body =
    '<div class="ad" onclick="fetch(`/clicked`)" style="position:fixed;top:60px;left:30%;width:40%;height:280px;background:#fff"></div>';
  const { outcome, site } = await check(arcade({ body, title: "", startInput: "canvas.onclick = start" }));
  expect(outcome).toBe("playable");
  expect(site.requests).not.toContain("/clicked");
});

test("WebGL is played by twins, and gets no performance score", async () => {
  const { report } = await check(webglGame());
  expect(report).toMatchObject({ verdict: "playable", method: "twin", scores: { performance: null } });
});

const UNSEEDED =
  'chance = () => (URL.createObjectURL(new Blob()).slice(-6).split("").reduce((sum, c) => sum * 31 + c.charCodeAt(0), 0) % 1000) / 1000; for (let n = 0; n < 30; n++) rocks.push({ x: chance() * 460, y: chance() * 280 })';

test("a game that does not repeat is judged statistically", async () => {
  const { report } = await check(arcade({ setup: UNSEEDED }));
  expect(report).toMatchObject({ verdict: "playable", method: "statistical" });
});

test("a game that does not repeat and follows the mouse is playable", async () => {
  const playInput = "canvas.onmousemove = (e) => { shipX = e.offsetX; }";
  const { report, inputs } = await check(arcade({ setup: `${UNSEEDED}; start()`, playInput }));
  expect(report).toMatchObject({ verdict: "playable", method: "statistical" });
  expect(inputs).toEqual(["Mouse"]);
});

test("a game that does not repeat and ignores input is inconclusive", async () => {
  const { outcome, report } = await check(arcade({ setup: UNSEEDED, playInput: "" }), {
    limitsMs: { discovery: 10_000 },
  });
  expect(outcome).toBe("inconclusive no-way-in");
  expect(report.findings[0].details).toContain(
    "The time limit ended the search before it had tried everything",
  );
});
