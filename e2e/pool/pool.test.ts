import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { faultOf } from "@/server/platform/pool/faults";
import { openSession } from "@/server/platform/pool/open-session";
import { Pool } from "@/server/platform/pool/pool";
import { PooledBrowsers } from "@/server/platform/pool/pooled-browsers";
import { samplePath } from "@/server/platform/samples";
import { site } from "../agent/harness";
import { playproof } from "../cli/cli";
import { freePort } from "../support/ports";
import { hasServices, startBrowserless } from "./services";

const NO_PRIVATE = { allowPrivate: [], loopbackOnly: true };

function browsersOn(urls, options = {}) {
  const faults: string[] = [];
  const pool = new Pool({ browserlessUrls: urls });
  const browsers = new PooledBrowsers(pool, { onFault: (_, { kind }) => faults.push(kind), ...options });
  onTestFinished(() => browsers.close());
  return { pool, browsers, faults };
}

describe.runIf(hasServices)("real Browserless servers", () => {
  let small: any;
  let large: any;
  beforeAll(async () => {
    [small, large] = await Promise.all([
      startBrowserless({ concurrent: 1 }),
      startBrowserless({ concurrent: 2 }),
    ]);
  });
  afterAll(() => Promise.all([small?.kill(), large?.kill()]));
  const running = () => Promise.all([small.running(), large.running()]);
  const idle = () => expect.poll(running, { timeout: 30_000 }).toEqual([0, 0]);

  test("sessions go where there is most room, and wait when there is none", async () => {
    const { browsers } = browsersOn([small.url, large.url]);
    const first = await browsers.lease(NO_PRIVATE);
    expect(await running()).toEqual([0, 1]);
    await Promise.all([browsers.lease(NO_PRIVATE), browsers.lease(NO_PRIVATE)]);
    expect(await running()).toEqual([1, 2]);

    await expect(browsers.lease(NO_PRIVATE, AbortSignal.timeout(1500))).rejects.toThrow(/abort/i);
    const waiting = browsers.lease(NO_PRIVATE);
    await first.release();
    expect((await waiting).browser.isConnected()).toBe(true);
  });

  test("a server that fills up after its probe answers 429, and is left alone", async () => {
    await idle();
    const { pool, browsers, faults } = browsersOn([small.url], { patienceMs: { full: 0 } });
    await pool.servers();
    pool.members[0].probe = async () => undefined;
    const rival = await chromium.connectOverCDP(small.url);
    onTestFinished(() => rival.close());
    await expect(browsers.lease(NO_PRIVATE)).rejects.toThrow("stayed busy");
    expect(faults).toEqual(["busy"]);
    expect(pool.members[0].free).toBe(0);
  });

  test("a remote browser reaches private addresses only as allowed, and nobody else can use its proxy", async () => {
    await idle();
    const [allowed, closed] = [await site({ "/": "Hello" }), await site({ "/": "Secret" })];
    const { browsers } = browsersOn([large.url]);
    const { browser, egress } = await browsers.lease({
      ...NO_PRIVATE,
      allowPrivate: [new URL(allowed.url).host],
    });
    const { server, username, password } = egress;
    const page = await browser.newPage({ proxy: { server, username, password } });
    expect((await page.goto(allowed.url))?.status()).toBe(200);
    expect((await page.goto(closed.url))?.status()).toBe(403);
    expect(closed.requests).toEqual([]);

    const stranger = await browser.newPage({ proxy: { server, username, password: "guess" } });
    allowed.requests.length = 0;
    await stranger.goto(`${allowed.url}again`).catch(() => null);
    expect(allowed.requests).not.toContain("/again");
  });

  test("each fault has its cause and fix, is told once, and never shows the token", async () => {
    const json = (body) => (response) => response.end(JSON.stringify(body));
    const pressure = json({ pressure: { running: 0, queued: 0, maxConcurrent: 5 } });
    const urls = [
      `ws://${small.name}?token=wrong-token`,
      (await site({ "/pressure": (response) => response.writeHead(403).end() })).url,
      `ws://127.0.0.1:${await freePort()}?token=wrong-token`,
      (await site({ "/pressure": pressure, "/meta": json({ version: "3.0.0", chromium: "170" }) })).url,
      (await site({ "/": "Not Browserless" })).url,
    ];
    const { browsers, faults } = browsersOn(urls, { patienceMs: { failing: 1200 } });
    await browsers.tryEach();
    const { message } = await browsers.lease(NO_PRIVATE).catch((error) => error);
    expect(faults.toSorted()).toEqual(["forbidden", "token", "unreachable", "version", "version"]);
    expect(message).toMatch(/\(401\).*TOKEN.*\(403\).*refused the connection.*Browserless 3\.0\.0/);
    expect(message).not.toContain("wrong-token");

    const refusal = await chromium.connectOverCDP(urls[0]).catch(faultOf);
    expect(refusal).toMatchObject({ kind: "token" });
  });

  test("doctor tries a session on each server", async () => {
    await idle();
    const env = { BROWSERLESS_URLS: `${large.url},ws://${small.name}?token=wrong`, DATABASE_URL: "" };
    const { status, stdout } = await playproof(["doctor"], { env });
    expect(status).toBe(1);
    expect(stdout).toMatch(/✔ Pool .*Browserless 2\.42.*\n✖ Pool .*refused the token.*\n +Fix: /);
  });

  test("a browser that cannot reach the proxy is a fault of the pool's", async () => {
    await idle();
    const remote = { listenOn: "127.0.0.1", reachedAs: "127.0.0.2" };
    const fault = await openSession(large.url, { ...NO_PRIVATE, remote }).catch(faultOf);
    expect(fault).toMatchObject({ kind: "proxy", fix: expect.stringContaining("PLAYPROOF_PROXY_HOST") });
  });

  test("a local build is checked on the pool, on another server when the first dies", async () => {
    await idle();
    const env = { BROWSERLESS_URLS: `${small.url},${large.url}`, CHROME_PATH: "no-browser" };
    const checking = playproof(["check", samplePath("working"), "--json"], { env });
    await expect.poll(large.running, { timeout: 60_000 }).toBe(1);
    await new Promise((resolve) => setTimeout(resolve, 4000));
    await large.kill();
    await expect.poll(small.running, { timeout: 60_000 }).toBe(1);
    expect(JSON.parse((await checking).stdout)).toMatchObject({ verdict: "playable", method: "twin" });
  });
});
