import { expect, test } from "vitest";
import { calibrated } from "@/core/audits/calibration";
import { judge } from "@/core/audits/judge";
import { replayRun } from "@/server/agent/replay-run";
import { launchBrowser } from "@/server/platform/browser/launch";
import { arcade } from "../fixtures/arcade";
import {
  check,
  loopbackEgress,
  memoryFiles,
  PICTURE,
  shareBrowser,
  shared,
  site,
  WAITS_FOR_PICTURE,
} from "./harness";

shareBrowser();

const replay = async (url, saved) =>
  replayRun({ browser: shared.browser, url, saved, files: memoryFiles(), egress: await loopbackEgress() });

test("a run tells of four phases, stores its proof, and downloads each file once", async () => {
  const {
    report,
    events,
    files,
    site: served,
  } = await check({ "/": arcade({ setup: WAITS_FOR_PICTURE }), "/art.svg": PICTURE });
  expect(report).toMatchObject({ version: 1, verdict: "playable", method: "twin", route: ["Press Space"] });
  expect(report.confidence).toBe(calibrated("playable", 99));
  const turns = events
    .filter(({ progress }) => progress && progress.status !== "in_progress")
    .map(({ progress }) => `${progress.phase} ${progress.status}`);
  expect(turns).toEqual(
    ["load", "discovery", "exploration", "evaluation"].flatMap((phase) => [
      `${phase} started`,
      `${phase} completed`,
    ]),
  );
  expect(events[0].progress.hint).toBe("thinking");
  expect(new Set(events.map(({ type }) => type))).toEqual(
    new Set(["progress", "action", "decision", "control", "picture"]),
  );
  for (const path of [
    ...report.controls.flatMap(({ evidence }) => evidence),
    ...report.film.map(({ path }) => path),
  ]) {
    expect(await files.read(path)).not.toBeNull();
  }
  expect(served.requests.filter((path) => path !== "/favicon.ico")).toEqual(["/", "/art.svg"]);
  expect(report.metrics.frameMsMedian).toBeGreaterThan(0);
  expect(shared.browser.contexts()).toEqual([]);

  const saved = JSON.parse(new TextDecoder().decode(await files.read("evidence.json")));
  expect(judge(saved)).toMatchObject({
    verdict: report.verdict,
    confidence: report.confidence,
    summary: report.summary,
  });
});

test("twins agree on every source of time and chance, and on what was saved", async () => {
  const setup = `var visits = (localStorage.visits = Number(localStorage.visits ?? 0) + 1), stamp = 0, ticks = 0, sound = new AudioContext();
    addEventListener("keydown", (e) => { stamp = e.timeStamp; }); setInterval(() => ticks++, 7);
    onbeforeunload = () => { localStorage.visits = 50; };
    const plain = draw;
    draw = () => { plain(); [visits, Date.now(), performance.now(), stamp, ticks, sound.currentTime, crypto.getRandomValues(new Uint32Array(1))[0]]
      .forEach((value, row) => write(String(value), 30 + 26 * row)); }`;
  const body =
    '<style>@keyframes go{to{translate:900px}}</style><div style="width:40px;height:40px;background:red;animation:go 3s infinite"></div>';
  const { report, files, site: served } = await check(arcade({ setup, body }));
  expect(report).toMatchObject({ verdict: "playable", method: "twin" });
  const { session } = JSON.parse(new TextDecoder().decode(await files.read("evidence.json")));
  expect(session.ending.noisyCells).toEqual([]);
  expect((await replay(served.url, files)).outcome).toBe("same");
});

test("our own calls are no user gesture", async () => {
  const { site: served } = await check(
    arcade({
      setup:
        'let pressed; addEventListener("keydown", () => { pressed = true; }); setInterval(() => navigator.userActivation.hasBeenActive && !pressed && fetch("/activated"), 50)',
    }),
  );
  expect(served.requests).not.toContain("/activated");
});

test("a failure replays, and stops replaying once it is fixed", async () => {
  const {
    outcome,
    files,
    site: served,
  } = await check(arcade({ eachFrame: "if (played > 300) boss.appear()" }));
  expect(outcome).toBe("broken crashed");
  expect(await replay(served.url, files)).toMatchObject({ outcome: "same", clip: "clip.webp" });
  served.pages["/"] = arcade();
  expect((await replay(served.url, files)).outcome).toBe("different");
  expect((await replay(served.url, memoryFiles())).outcome).toBe("unknown");
});

test("a baseline gives the route, and shows what was lost and what changed", async () => {
  const first = await check(arcade());
  const same = await check(first.site, { baseline: first.files });
  expect(same.report.findings).toEqual([]);
  expect(same.report.comparison.changes).toEqual([]);
  expect(same.report.comparison.pictures.map(({ changedShare }) => changedShare)).toEqual([0, 0]);
  expect(same.report.actions[0].reasoning).toContain("remembered");

  first.site.pages["/"] = arcade({
    eachFrame: "held.ArrowLeft = false",
    setup:
      'colours.sky = "#134"; addEventListener("keydown", (e) => { if (e.code === "ArrowLeft") held.ArrowLeft = false; }); setTimeout(() => typo())',
  });
  const { outcome, report } = await check(first.site, { baseline: first.files });
  expect(outcome).toBe("degraded control-lost");
  expect(report.summary).toContain("ArrowLeft");
  expect(report.findings.map(({ code }) => code)).toEqual(
    expect.arrayContaining(["new-error", "visual-change"]),
  );
  expect(report.comparison.changes).toEqual([expect.stringMatching(/^\/ changed/)]);

  first.site.pages["/"] = arcade({
    title: 'write("Press X to start", 240)',
    startInput: 'addEventListener("keydown", (e) => e.code === "KeyX" && start())',
  });
  expect((await check(first.site, { previous: first.files })).outcome).toBe("playable");
});

test("a key that was credited with another's late effect is not lost on the same game", async () => {
  // Like a shot too small to see, ArrowUp shows nothing until the next key's turn.
  const game = arcade({
    setup: "var landsAt = 0",
    eachFrame: `if (held.ArrowUp && !landsAt) landsAt = played + 45; if (played === landsAt) colours.rock = "#f0f"`,
  });
  const first = await check(game, { depth: "quick" });
  expect(first.report.controls.map(({ input }) => input)).toContain("ArrowDown");
  const { outcome, report } = await check(first.site, { baseline: first.files });
  expect([outcome, report.comparison.lostControls]).toEqual(["playable", []]);
});

test("dialogs, pop-ups and downloads do not get in the way", async () => {
  const nuisance = `alert("Welcome"); confirm("Ready?"); prompt("Name?"); onbeforeunload = (e) => e.preventDefault();
    addEventListener("keydown", () => { open("/popup"); Object.assign(document.createElement("a"), { href: "data:,x", download: "x.txt" }).click(); }, { once: true })`;
  const { outcome, report, site: served } = await check(arcade({ setup: nuisance }));
  expect(outcome).toBe("playable");
  expect(report.log.map(({ source }) => source)).toEqual(expect.arrayContaining(["dialog", "popup"]));
  expect(served.requests).not.toContain("/popup");
});

test("ads, purchases and links out are never clicked, even when nothing else works", async () => {
  const other = await site({ "/": "Elsewhere" }, "localhost");
  const at = (left, top) =>
    `style="position:fixed;left:${left}px;top:${top}px;width:150px;height:90px;background:#eee"`;
  const body = `<div class="ad-banner" ${at(440, 150)} onmousedown="fetch('/ad')">Play</div>
    <button ${at(280, 30)} onmousedown="fetch('/bought')">Buy 500 gems $4.99</button><a ${at(590, 280)} href="${other.url}">Start</a>`;
  const { site: served, report } = await check(arcade({ body, startInput: "", title: "" }));
  expect(report.actions.some(({ action }) => action.includes("clicks across"))).toBe(true);
  expect(
    [...served.requests, ...other.requests].filter((path) => path !== "/favicon.ico" && path !== "/"),
  ).toEqual([]);
  expect(other.requests).toEqual([]);
});

test("addresses that the browser asks for and Node cannot parse end no check", async () => {
  const page = `<p>Lobby</p><script>
    for (const host of ["xn--a.localhost", "a b.localhost", "me:" + "x".repeat(2100) + "@localhost"]) {
      const place = host + ":" + location.port;
      fetch("http://" + place + "/level.json").catch(() => {});
      new Image().src = "http://" + place + "/art.png";
      try { new WebSocket("ws://" + place + "/") } catch {}
    }</script>`;
  const { outcome, report } = await check(page, {
    template: { steps: [{ op: "expect_text", text: "Lobby" }] },
    circumstances: { condition: "adblock" },
  });
  expect(outcome).toBe("playable");
  expect(report.log.map(({ text }) => text).join()).toContain("xn--a.localhost");
});

test("a browser that dies gives inconclusive", async () => {
  const browser = await launchBrowser();
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const { id } = processInfo.find(({ type }) => type === "browser");
  let killed = false;
  const onEvent = ({ type }) => {
    if (type === "action" && !killed) killed = process.kill(id, "SIGKILL");
  };
  expect((await check(arcade(), { browser, onEvent })).outcome).toBe("inconclusive check-failed");
  await browser.close();
});

test("a cancelled run rejects and leaves no page open", async () => {
  const controller = new AbortController();
  const onEvent = ({ type }) => type === "action" && controller.abort(new Error("Cancelled"));
  await expect(check(arcade(), { signal: controller.signal, onEvent })).rejects.toThrow("Cancelled");
  expect(shared.browser.contexts()).toEqual([]);
});

test("words that a style sheet writes are read, unless it hides them", async () => {
  const head = `<style>#a::before { content: "Round one" } #b::after { content: "Game over"; opacity: 0 }</style>`;
  const { files } = await check(
    arcade({
      head,
      body: '<p id=a style="position:fixed;top:0"></p><p id=b style="position:fixed;top:40px"></p>',
    }),
    { depth: "quick" },
  );
  const { lines } = JSON.parse(String(await files.read("evidence.json"))).load.screen;
  expect([lines.includes("Round one"), lines.includes("Game over")]).toEqual([true, false]);
});
