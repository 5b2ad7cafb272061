import { once } from "node:events";
import { createServer } from "node:https";
import { gzipSync } from "node:zlib";
import { generate } from "selfsigned";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { OTHER_BROWSERS } from "@/core/checks/browsers";
import { concat, idle, pressKey } from "@/core/input/gesture";
import { parseTemplate } from "@/core/template/parse";
import { openPage, withRun } from "@/server/agent/run";
import { difference, pixelsIn } from "@/server/agent/vision/difference";
import { launchOther } from "@/server/platform/browser/webdriver/source";
import { startEgressProxy } from "@/server/platform/egress/proxy";
import { arcade, webglGame } from "../fixtures/arcade";
import { gatedGame } from "../fixtures/forms";
import { check, loopbackEgress, memoryFiles, replay, shareBrowser, shared, site } from "./harness";

shareBrowser();

const PARAMETERS = { device: "desktop", seed: 1, epochMs: 1e12, drawsInWorker: false } as const;
const quick = { depth: "quick" };

describe.each(OTHER_BROWSERS)("in %s", (name) => {
  let browser: any;
  beforeAll(async () => {
    browser = await launchOther(name);
  });
  afterAll(() => browser.close());

  const inRun = async (url, work, options = {}) =>
    withRun(
      { browser, url, egress: await loopbackEgress(), files: memoryFiles(), ...options },
      PARAMETERS,
      work,
    );
  const read = async (page, expression) => (await page.tab.callAll("evaluate", expression))[0]?.value;

  async function afterChromium(page, options = {}, change?) {
    const chromium = await check(page, options);
    expect(chromium.outcome).toBe("playable");
    await change?.(chromium.files);
    const inChromium = async (work) => work({ browser: shared.browser, egress: await loopbackEgress() });
    return check(chromium.site, {
      ...options,
      browser,
      inChromium,
      previous: chromium.files,
      control: chromium.files,
    });
  }

  test("twins are alike through CSS animation, chance and WebGL 2, and a reload forgets every store", async () => {
    const { url } = await site({
      "/": `${webglGame().replace('"webgl"', '"webgl2"')}
        <style>@keyframes go { to { transform: translateX(400px) } } p { width: 40px; background: red; animation: go 2s linear infinite }</style><p>.</p>
        <script>document.body.append(Math.random(), " ", Date.now());
          var found = [localStorage.seen, document.cookie]; localStorage.seen = 1; document.cookie = "seen=1";
          const opening = indexedDB.open("save"); var isNew = false; opening.onupgradeneeded = () => { isNew = true; };</script>`,
    });
    await inRun(url, async (run) => {
      const pages = await Promise.all([openPage(run, "virtual"), openPage(run, "virtual")]);
      const shown = async (page, timeline) => {
        await page.load();
        await page.play(timeline, "picture");
        return page.picture();
      };
      const [one, other] = [await shown(pages[0], idle(40)), await shown(pages[1], idle(40))];
      expect(pixelsIn(difference(one, other))).toBe(0);
      expect(
        pixelsIn(difference(one, await shown(pages[0], concat(pressKey("ArrowLeft"), idle(27))))),
      ).toBeGreaterThan(1000);
      expect(pixelsIn(difference(one, await shown(pages[0], idle(50))))).toBeGreaterThan(100);
      expect(await read(pages[0], "[...found, isNew, document.hasFocus(), document.compatMode]")).toBe(
        '[null,"",true,true,"CSS1Compat"]',
      );
    });
  });

  test("a page, its worker and its sockets reach no private address but the allowed one, and no tracker", async () => {
    const other = await site({ "/": "secret" });
    other.server.on("connection", () => other.requests.push("connection"));
    const reach = `fetch("${other.url}fetch").catch(() => {}); new WebSocket("${other.url.replace("http", "ws")}");
      fetch("${other.url.replace("127.0.0.1", "localhost")}named").catch(() => {});`;
    const game = await site({
      "/": `<img src="${other.url}picture"><iframe src="${other.url}"></iframe><img src="/away">
        <script src="https://www.google-analytics.com/analytics.js"></script>
        <script>${reach} new Worker("/worker.js"); navigator.sendBeacon("/beacon", "1")</script>`,
      "/worker.js": `${reach} fetch("/worked")`,
      "/away": (response) => response.writeHead(302, { location: `${other.url}redirected` }).end(),
    });
    const egress = await startEgressProxy({ allowPrivate: [new URL(game.url).host], loopbackOnly: true });
    onTestFinished(egress.close);
    const resources = await inRun(
      game.url,
      async (run) => {
        const page = await openPage(run, "real");
        await page.load();
        await expect.poll(() => game.requests, { timeout: 30_000 }).toContain("/worked");
        await page.play(idle(60));
        return run.host.assets.resources;
      },
      { egress },
    );
    expect(other.requests).toEqual([]);
    expect(game.requests).not.toContain("/beacon");
    const stateOf = (part) => resources.find(({ url }) => url.includes(part))?.state;
    expect(["picture", "redirected", "analytics.js"].map(stateOf)).toEqual(["blocked", "blocked", "blocked"]);
  });

  test("a packed page with a strict policy gets the script, its credentials, and a socket", async () => {
    const heard: string[] = [];
    const game = await site({
      "/": (response, { headers }) => {
        heard.push(`${headers.cookie} ${headers["x-key"]} ${headers["user-agent"].endsWith(" Playproof")}`);
        const policy = "default-src 'none'; script-src 'self' 'unsafe-eval'; connect-src ws:";
        response
          .writeHead(200, {
            "content-type": "text/html",
            "content-encoding": "gzip",
            "content-security-policy": policy,
          })
          .end(gzipSync('<!doctype html><script>inline = true</script><script src="/game.js"></script>'));
      },
      "/game.js": `var said, socket = new WebSocket("ws://" + location.host, "chat");
        socket.onopen = () => socket.send("hello"); socket.onmessage = ({ data }) => { said = data; };`,
    });
    new WebSocketServer({ server: game.server }).on("connection", (socket) =>
      socket.on("message", (text) => socket.send(`${text} back`)),
    );
    await inRun(
      game.url,
      async (run) => {
        const page = await openPage(run, "real", undefined, "visit");
        await page.load();
        await expect
          .poll(() => read(page, "[said, socket.protocol, typeof inline, document.cookie].join()"), {
            timeout: 30_000,
          })
          .toBe("hello back,chat,undefined,player=a-stored-cookie");
      },
      { visit: { cookies: { player: "a-stored-cookie" }, headers: { "X-Key": "a-long-key" } } },
    );
    expect(heard).toEqual(["player=a-stored-cookie a-long-key true"]);
  });

  test.each([
    ["https", true],
    ["http", false],
  ])("a page and its frame on another host, over %s, get the script", async (scheme, isSecure) => {
    await inRun(`${scheme}://games.example/`, async (run) => {
      const page = await openPage(run, "real");
      const asked: string[] = [];
      await page.tab.page.respond(({ url, navigates }) => {
        if (navigates) asked.push(navigates);
        const body = Buffer.from(url.endsWith("/") ? '<iframe src="/inner"></iframe>' : "");
        return { status: 200, headers: { "content-type": "text/html" }, body };
      });
      await page.load();
      const secure = async () =>
        (await page.tab.callAll("evaluate", "isSecureContext")).map(({ value }) => value);
      await expect.poll(secure, { timeout: 30_000 }).toEqual([isSecure, isSecure]);
      expect(asked).toEqual(["page", "frame"]);
    });
  });

  test("a site's certificate is still checked", async () => {
    const { private: key, cert } = await generate([{ name: "commonName", value: "127.0.0.1" }], {
      keyType: "ec",
    });
    const server = createServer({ key, cert }, (_, response) => response.end(arcade())).listen(
      0,
      "127.0.0.1",
    );
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const url = `https://127.0.0.1:${(server.address() as any).port}/`;
    const { outcome, files } = await check({ url }, { browser });
    expect(outcome).toBe("broken unreachable");
    expect(JSON.parse(String(await files.read("evidence.json"))).load.failure.cause).toBe("tls");
    const plain = await check(
      { url: (await site({ "/": arcade() })).url.replace("http:", "https:") },
      { browser },
    );
    expect(plain.report.summary).toContain("does not answer in HTTPS");
  });

  test("a template leads into play, and the server hears each write once", async () => {
    const { pages, posts } = gatedGame();
    const { template } = parseTemplate(`
steps:
  - workflow: { goal: login, fields: { username: ana@example.com, password: open sesame } }
  - set_date: { label: Date of birth, value: 1990-04-02 }
  - submit: {}
  - click_by_text: Join room
  - play: {}
`);
    const { report } = await check(pages, { ...quick, browser, template });
    expect(report).toMatchObject({ verdict: "playable", method: "twin", browser: { name } });
    expect(posts).toEqual(["/login user=ana%40example.com&password=open+sesame", "/join room 1"]);
  });

  test("a game in another site's frame, which needs a click before its keys, is played, and its replay ends the same way", async () => {
    const inner = await site({ "/": arcade() }, "localhost");
    const page = `<title>Portal</title><iframe src="${inner.url}" width="600" height="440" style="margin:40px"></iframe>`;
    const { report, files, site: served } = await afterChromium(page, quick);
    expect(report).toMatchObject({ verdict: "playable", method: "twin" });
    expect((await replay(served, files, { browser })).outcome).toBe("same");
  });

  test("an API that only Chromium has is browser-specific, with the error and both pictures", async () => {
    const { report, files } = await afterChromium(
      arcade({ eachFrame: "performance.memory.usedJSHeapSize" }),
      quick,
    );
    const [cause, symptom] = report.findings;
    expect([report.verdict, cause.code, symptom.code]).toEqual(["broken", "browser-specific", "crashed"]);
    expect(cause.details[0]).toMatch(/TypeError.*memory/);
    expect(symptom.stack[0]).toMatchObject({ function: "frame", line: 24 });
    expect(await Promise.all(cause.evidence.map(files.read))).toEqual([expect.anything(), expect.anything()]);
  });

  test.each([
    ["200 requests", 'fetch("/api?" + Math.random())', { requests: 200 }],
    [
      "900 MiB",
      "if (kept.length < 10) kept.push(new Uint8Array(1e8).fill(1))",
      { bufferBytes: 900 * 2 ** 20 },
    ],
  ])("a flood of over %s is cut off", async (figure, flood, floodLimits) => {
    const { outcome, report } = await check(
      arcade({ setup: `var kept = []; setInterval(() => { ${flood} })` }),
      { browser, floodLimits },
    );
    expect([outcome, report.summary]).toEqual(["inconclusive flood", expect.stringContaining(figure)]);
  });

  test("a local page is a secure context, and a form's lists and fields take input", async () => {
    const form = `<label>Class <select id="cabin"><option>Coach<option>Business</select></label>
      <label>Name <input id="nick"></label>`;
    const { template } = parseTemplate(`
steps:
  - choose_option: { label: Class, option: Business }
  - set_value: { label: Name, value: Ana B-2 }
  - expect_js: isSecureContext && cabin.value + nick.value === "BusinessAna B-2"
`);
    const { report } = await check(form, { browser, template });
    expect(report.steps.map(({ status }) => status)).toEqual(["passed", "passed", "passed"]);
  });

  test.runIf(name === "firefox")(
    "a wheel that the screen names, and that only Chromium hears, stops play",
    async () => {
      const { report, outcome } = await afterChromium(
        arcade({
          title: 'write("Mouse wheel to zoom", 200); write("Press Space to start", 240)',
          setup: 'canvas.addEventListener("mousewheel", () => { shipX += 30; })',
        }).replace("margin:20px auto", "margin:200px auto"),
      );
      expect([outcome, report.summary]).toEqual([
        "broken browser-specific",
        expect.stringContaining("Turn the wheel"),
      ]);
    },
  );

  test.runIf(name === "firefox")(
    "a key that Chromium's search wrongly took for a control is not missed",
    async () => {
      const page = arcade({ title: 'write("Arrows to move", 200); write("Press Space to start", 240)' });
      const { outcome } = await afterChromium(page, quick, async (files) => {
        const evidence = JSON.parse(String(await files.read("evidence.json")));
        const { controls } = evidence.session;
        controls.push({ ...controls[0], input: "ArrowDown", gesture: pressKey("ArrowDown") });
        await files.write("evidence.json", Buffer.from(JSON.stringify(evidence)));
      });
      expect(outcome).toBe("playable");
    },
  );

  test.runIf(name === "webkit")("what WebKitGTK lacks and Safari has is no fault of the game", async () => {
    const { outcome, report } = await afterChromium(arcade({ setup: "new RTCPeerConnection()" }), quick);
    expect(outcome).toBe("inconclusive browser-lacks");
    expect(report.unmeasured[0]).toContain("iOS");
  });
});
