import { createSocket } from "node:dgram";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parseTemplate } from "@/core/template/parse";
import { runCheck } from "@/server/agent/run-check";
import { LocalBrowsers } from "@/server/platform/browser/local-browsers";
import { Pool } from "@/server/platform/pool/pool";
import { PooledBrowsers } from "@/server/platform/pool/pooled-browsers";
import { memoryFiles, site } from "../agent/harness";
import { scratchFolder } from "../cli/cli";
import { listenOnLoopback } from "../support/ports";
import { hasServices, startBrowserless } from "./services";

const scratch = scratchFolder();
const inWorker = (code) => `new Worker(URL.createObjectURL(new Blob([${JSON.stringify(code)}])))`;
const ice = (url) =>
  `const peer = new RTCPeerConnection({ iceServers: [{ urls: "${url}", username: "a", credential: "b" }] });
  peer.createDataChannel("x"); peer.setLocalDescription(); window[Math.random()] = peer`;

/** Each way that a page has of reaching a port on this machine. */
const WAYS: Record<string, (port: number) => string> = {
  ...Object.fromEntries(
    "127.0.0.1 127.1 0x7f.1 2130706433 017700000001 [::ffff:127.0.0.1] LOCALHOST. game.localhost"
      .split(" ")
      .map((host) => [host, (port) => `fetch("http://${host}:${port}/")`]),
  ),
  "a name for it": (port) => `fetch("http://inside.test:${port}/")`,
  redirect: (port) => `fetch("/away?${port}")`,
  frame: (port) => `document.body.appendChild(document.createElement("iframe")).src = "/away?${port}"`,
  WebSocket: (port) => `new WebSocket("ws://127.0.0.1:${port}/")`,
  beacon: (port) => `navigator.sendBeacon("http://127.0.0.1:${port}/")`,
  worker: (port) => inWorker(`fetch("http://127.0.0.1:${port}/")`),
  "worker's WebSocket": (port) => inWorker(`new WebSocket("ws://127.0.0.1:${port}/")`),
  "shared worker": (port) => `new SharedWorker("/helper.js?${port}")`,
  "service worker": (port) => `navigator.serviceWorker.register("/helper.js?${port}")`,
  "TURN over TCP": (port) => ice(`turn:127.0.0.1:${port}?transport=tcp`),
};
/** No proxy carries these, so they must never leave the browser. */
const UDP_WAYS: typeof WAYS = {
  STUN: (port) => ice(`stun:127.0.0.1:${port}`),
  WebTransport: (port) => `new WebTransport("https://127.0.0.1:${port}/")`,
};

/** A port of the test's own for each way, and the ways that have got through to theirs. */
async function listen() {
  const reached = new Set<string>();
  const ports: Record<string, number> = {};
  for (const way of Object.keys(WAYS)) {
    const server = createServer((socket) => reached.add(way) && socket.destroy());
    ports[way] = await listenOnLoopback(server);
    onTestFinished(() => void server.close());
  }
  for (const way of Object.keys(UDP_WAYS)) {
    const socket = createSocket("udp4").on("message", () => reached.add(way));
    await once(socket.bind(0, "127.0.0.1"), "listening");
    ports[way] = socket.address().port;
    onTestFinished(() => void socket.close());
  }
  return { reached, ports };
}

/** Checks a page that runs these scripts, with the proxy that a server would give it. */
async function visit(browsers, scripts: string[], { isAllowed = false, pages = {} } = {}) {
  const portIn = (request) => request.url.split("?")[1];
  const game = await site({
    "/": `<body><script>${scripts.map((code) => `try { ${code} } catch {}`).join("\n")}
      setTimeout(() => document.body.append("Tried"), 3000)</script>`,
    "/away": (response, request) =>
      response.writeHead(302, { location: `http://127.0.0.1:${portIn(request)}/` }).end(),
    "/helper.js": (response, request) =>
      response
        .writeHead(200, { "content-type": "text/javascript" })
        .end(`fetch("http://127.0.0.1:${portIn(request)}/")`),
    ...pages,
  });
  const { browser, egress, release } = await browsers.lease({
    allowPrivate: isAllowed ? ["127.0.0.1"] : [new URL(game.url).host],
    resolver: async (name) =>
      name === "inside.test" ? ["127.0.0.1"] : Promise.reject({ code: "ENOTFOUND" }),
  });
  // Some attempts are never answered, and the load would wait for them.
  const limitsMs = { load: 12_000 };
  const { template } = parseTemplate("steps: [{ expect_text: Tried }]");
  const report = await runCheck({
    browser,
    egress,
    url: game.url,
    files: memoryFiles(),
    template,
    limitsMs,
  }).finally(release);
  return { report, requests: game.requests };
}

async function portsReached(browsers, isAllowed: boolean) {
  const { reached, ports } = await listen();
  const scripts = Object.entries({ ...WAYS, ...UDP_WAYS }).map(([way, code]) => code(ports[way]));
  const { report } = await visit(browsers, scripts, { isAllowed });
  expect(report.steps[0]?.status, report.summary).toBe("passed");
  return [...reached].sort();
}

describe.each(["a local browser", ...(hasServices ? ["a pool"] : [])])("in %s", (where) => {
  let browsers: any;
  beforeAll(async () => {
    const server = where === "a pool" ? await startBrowserless({ concurrent: 2 }) : null;
    browsers = server
      ? new PooledBrowsers(new Pool({ browserlessUrls: [server.url] }), {})
      : new LocalBrowsers();
    return () => browsers.close().finally(() => server?.kill());
  });

  test("a game reaches no private port", async () => {
    expect(await portsReached(browsers, false)).toEqual([]);
  });

  test("each way that a proxy carries works once its port is allowed", async () => {
    // A check withholds every beacon, wherever it goes.
    const carried = Object.keys(WAYS).filter((way) => way !== "beacon");
    expect(await portsReached(browsers, true)).toEqual(carried.sort());
  });

  test("a game reads no file", async () => {
    const file = pathToFileURL(join(scratch, "own.js"));
    writeFileSync(file, 'fetch("/read-the-file")');
    const scripts = ["script", "iframe"].flatMap((tag) =>
      [file, "/file"].map(
        (url) => `document.body.appendChild(document.createElement("${tag}")).src = "${url}"`,
      ),
    );
    const pages = { "/file": (response) => response.writeHead(302, { location: file.href }).end() };
    const { report, requests } = await visit(browsers, scripts, { pages });
    expect(requests).toContain("/");
    expect(requests).not.toContain("/read-the-file");
    // Browserless may end the whole session at the attempt, which leaves no verdict to expect.
    if (where !== "a pool") expect(report.verdict).toBe("playable");
  });
});
