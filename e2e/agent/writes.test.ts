import { Server } from "socket.io";
import { expect, onTestFinished, test } from "vitest";
import { parseTemplate } from "@/core/template/parse";
import { arcade } from "../fixtures/arcade";
import { onlineGame, POST, SERVER_BOARD } from "../fixtures/online";
import { checkWhole as check, replay, shareBrowser, site } from "./harness";

shareBrowser();

/** Signs in as it loads, spends energy for each round, saves every 5 seconds, and hands in a score. */
const liveGame = ({ setup = "", eachFrame = "", ...more } = {}) =>
  arcade({
    setup: `${POST} ready = false; var token, begin = start, asking;
      post("session").then((answer) => { token = answer.token; ready = token === "good"; });
      start = async () => {
        if (!ready || asking || state === "play") return;
        asking = true;
        if ((await post("spend", { token })).energy > 0) begin();
        asking = false;
      };
      setInterval(() => state === "play" && post("sync", { played }), 5000); ${setup}`,
    eachFrame: `if (played === 480) { state = "over"; post("score", { played }); } ${eachFrame}`,
    ...more,
  });
const answers = { session: () => ({ token: "good" }), spend: () => ({ energy: 9 }) };
const codes = ({ findings }) => findings.map(({ code }) => code);

test("the server hears the way into play once, no save or score, and nothing from a replay or a baseline", async () => {
  const game = await onlineGame(liveGame(), { answers });
  const visit = { cookies: { player: "a-stored-cookie" } };
  const { report, files } = await check(game, { visit });
  expect(report).toMatchObject({ verdict: "playable", method: "twin" });
  expect(codes(report)).toEqual(["writes-withheld"]);
  expect(game.heard).toEqual({ session: 1, spend: 1 });
  expect(String(await files.read("answers.sealed"))).not.toMatch(/good|Z29vZ|energy/);

  expect((await replay(game, files, { visit })).outcome).toBe("same");
  expect(game.heard).toEqual({ session: 1, spend: 1 });

  expect((await check(game, { visit, baseline: files })).outcome).toBe("playable");
  expect(game.heard).toEqual({ session: 2, spend: 2 });
});

test("a withheld write to another site still breaks a portal's rule against them", async () => {
  const board = await site({}, "localhost");
  const page = arcade({ eachFrame: `if (played === 300) fetch("${board.url}score", { method: "POST" })` });
  const { report } = await check(page, { circumstances: { portal: "youtube" } });
  expect(report.portal.rules.find(({ rule }) => rule === "No requests to other sites")).toMatchObject({
    status: "fail",
    measured: new URL(board.url).host,
  });
  expect(board.requests).toEqual([]);
});

test("a frozen game that saves is broken, and confirming it repeats only the way in", async () => {
  const game = await onlineGame(liveGame({ eachFrame: "if (played === 420) running = false" }), { answers });
  expect((await check(game)).outcome).toBe("broken frozen");
  expect(game.heard).toEqual({ session: 2, spend: 2 });
});

test("a server that refuses to start a round is found out", async () => {
  const spend = (_body, _request, response) => {
    response.statusCode = 503;
  };
  const game = await onlineGame(liveGame(), { answers: { ...answers, spend } });
  expect((await check(game)).outcome).toBe("broken backend-down");
  expect(game.heard).toEqual({ session: 2, spend: 2 });
});

test("play sends nothing by any method, beacon, worker or socket", async () => {
  const inWorker = (name) =>
    `var socket = new WebSocket("ws://" + location.host); var tell = () => { fetch("/api/${name}", { method: "POST" }); if (socket.readyState === 1) socket.send("${name}"); };
    onmessage = tell; onconnect = ({ ports }) => { ports[0].onmessage = tell; };`;
  const page = arcade({
    body: '<iframe name="out" hidden></iframe><form action="/api/form" method="post" target="out"></form>',
    setup: `var socket = new WebSocket("ws://" + location.host), worker = new Worker("/worker.js");
      var shared = window.SharedWorker && new SharedWorker("/shared.js");
      addEventListener("pagehide", () => fetch("/api/leaving", { method: "POST", keepalive: true }))`,
    eachFrame: `if (played % 400 === 0) {
      for (const method of ["POST", "PUT", "PATCH", "DELETE"]) fetch("/api/" + method, { method });
      for (const waits of [true, false]) { const request = new XMLHttpRequest(); request.open("POST", "/api/xhr", waits); request.send(); }
      navigator.sendBeacon("/api/beacon"); new Image().src = "/api/pixel?score=" + played; document.forms[0].submit();
      socket.send("position " + shipX); worker.postMessage(0); shared?.port.postMessage(0);
    }`,
  });
  const game = await onlineGame(page, {
    files: { "/worker.js": inWorker("worker"), "/shared.js": inWorker("shared") },
  });
  const { report } = await check(game);
  expect(report).toMatchObject({ verdict: "playable", method: "twin" });
  expect(report.findings[0].details.map((url) => url.split("/").pop())).toEqual(
    expect.arrayContaining(["POST", "PUT", "PATCH", "DELETE", "xhr", "pixel", "form", "worker"]),
  );
  expect(codes(report)).toEqual(["writes-withheld"]);
  expect(game.heard).toEqual({});
});

test("a game that asks its server after a countdown, and waits for each save, is played", async () => {
  const page = arcade({
    setup: `${POST} var begin = start, counting;
      start = () => { counting ||= setTimeout(async () => { await post("match"); if ((await post("seat")).seat) begin(); }, 3000); }`,
    eachFrame: `if (played === 600) { state = "saving"; post("save").then(() => { state = "play"; }); }`,
    title: 'write(counting ? "Get ready" : "Press Space to start", 240)',
  });
  const game = await onlineGame(page, { answers: { seat: () => ({ seat: 2 }) } });
  expect((await check(game)).report).toMatchObject({ verdict: "playable", method: "twin" });
  expect(game.heard).toEqual({ match: 1, seat: 1 });
});

test("a game that its server plays hears moves only until play is proved", async () => {
  const marks: number[] = [];
  const move = (body) => ({ marks: marks.push(JSON.parse(body).n) && marks });
  const game = await onlineGame(SERVER_BOARD, { answers: { move } });
  let atProof: number[] = [];
  const onEvent = ({ progress }) => {
    if (progress?.phase === "discovery") atProof = [...marks];
  };
  expect((await check(game, { onEvent })).report).toMatchObject({ verdict: "playable", method: "twin" });
  expect(marks).toEqual(atProof);
  expect(marks.length).toBeLessThanOrEqual(31);
});

const socketGame = (start) =>
  arcade({
    setup: `ready = false; var begin = start, socket = new WebSocket("ws://" + location.host);
      socket.onopen = () => socket.send("hello");
      socket.onmessage = ({ data }) => { if (data === "welcome") ready = true; else begin(); };
      start = () => { if (ready && state !== "play") ${start}; }`,
    eachFrame: 'if (played % 120 === 0) socket.send("save " + played)',
  });
const onMessage = (word, say) => say(word === "hello" ? "welcome" : "go");

test("twins get a socket's greeting from the recording", async () => {
  const game = await onlineGame(socketGame("begin()"), { onMessage });
  expect((await check(game)).report).toMatchObject({ verdict: "playable", method: "twin" });
  expect(game.heard).toEqual({ "socket hello": 1 });
});

test("a game that starts over its socket gets one more visit, on the real clock", async () => {
  const game = await onlineGame(socketGame('socket.send("join")'), { onMessage });
  expect((await check(game)).report).toMatchObject({ verdict: "playable", method: "statistical" });
  expect(game.heard).toEqual({ "socket hello": 2, "socket join": 1 });
});

test("a game on Socket.IO makes two connections, and sends no save", async () => {
  const page = arcade({
    head: '<script src="/socket.io/socket.io.js"></script>',
    setup: `var begin = start, socket = io().on("go", begin); start = () => state !== "play" && socket.emit("join")`,
    eachFrame: 'if (played % 120 === 0) socket.emit("save", played)',
  });
  const game = await site({ "/": page });
  const heard: string[] = [];
  const sockets = new Server(game.server).on("connection", (socket) => {
    heard.push("connection");
    socket.onAny((word) => heard.push(word) && socket.emit("go"));
  });
  onTestFinished(() => sockets.disconnectSockets(true));
  const { report } = await check(game);
  expect([report.verdict, report.method]).toEqual(["playable", "statistical"]);
  expect(heard).toEqual(["connection", "connection", "join"]);
});

test("a template's steps go on with the first visit, and a step that only waits sends no save", async () => {
  const game = await onlineGame(liveGame({ eachFrame: 'if (played === 90) post("save")' }), {
    answers,
  });
  const { template } = parseTemplate("- press: Space\n- wait: 3000\n- play");
  expect((await check(game, { template })).report).toMatchObject({ verdict: "playable", method: "twin" });
  expect(game.heard).toEqual({ session: 1, spend: 1 });
});
