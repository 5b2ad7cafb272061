import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { CHROMIUM_ARGS } from "../browser/launch";
import type { BrowserLease } from "../browser/source";
import { type EgressOptions, type EgressProxy, PROXY_TEST_URL, startEgressProxy } from "../egress/proxy";
import { MIN_CHROMIUM, PoolError, proxyFault, versionFault } from "./faults";
import { routeOf } from "./probe-server";

/** Browserless ends a session after 30 s unless asked for more. This is as long as the queue lets a deep job run. */
const SESSION_MS = 5_400_000;
const CONNECT_LIMIT_MS = 30_000;
const PROXY_TEST_MS = 15_000;
const SILENCE_MS = 30_000;

const LAUNCH = {
  args: CHROMIUM_ARGS,
  ignoreDefaultArgs: ["--disable-popup-blocking"],
  // Browserless watches each page with Puppeteer, which would otherwise resize it.
  defaultViewport: null,
};

/** A proxy that the browser cannot reach would look like a game that does not answer. */
async function testProxy(browser: Browser, { server, username, password }: EgressProxy): Promise<void> {
  const context = await browser.newContext({ proxy: { server, username, password } });
  const page = await context.newPage();
  const answer = await page.goto(PROXY_TEST_URL, { timeout: PROXY_TEST_MS }).catch((error) => {
    if (!browser.isConnected()) throw error;
  });
  if (!answer?.ok()) throw new PoolError(proxyFault(server));
  await context.close();
}

/** A host that loses power closes no connection, and its silence would look like a game that hangs. */
async function closeWhenSilent(browser: Browser): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  const silence = setTimeout(() => void browser.close().catch(() => undefined), SILENCE_MS);
  const asking = setInterval(() => {
    session.send("Browser.getVersion").then(
      () => browser.isConnected() && silence.refresh(),
      () => undefined,
    );
  }, SILENCE_MS / 4);
  browser.once("disconnected", () => {
    clearTimeout(silence);
    clearInterval(asking);
  });
}

/** Starts a browser on a Browserless server. Its traffic comes back through this process, so local builds work too. */
export async function openSession(address: string, options: EgressOptions): Promise<BrowserLease> {
  const url = routeOf(address, "chromium", "ws");
  url.searchParams.set("timeout", String(SESSION_MS));
  url.searchParams.set("launch", JSON.stringify(LAUNCH));
  const egress = await startEgressProxy(options);
  let browser: Browser | undefined;
  let artifactsDir: string | undefined;
  const release = async (): Promise<void> => {
    await Promise.allSettled([browser?.close(), egress.close()]);
    if (artifactsDir) await rm(artifactsDir, { recursive: true, force: true }).catch(() => undefined);
  };
  try {
    // Playwright chose its own place as it loaded, outside the folder that is cleared after a kill.
    artifactsDir = await mkdtemp(join(tmpdir(), "playproof-session-"));
    // Playwright's own protocol would need the same version at both ends.
    browser = await chromium.connectOverCDP(url.href, { timeout: CONNECT_LIMIT_MS, artifactsDir });
    if (Number.parseInt(browser.version(), 10) < MIN_CHROMIUM)
      throw new PoolError(versionFault(`Its Chromium, ${browser.version()}, is older than ${MIN_CHROMIUM}.`));
    const connected = browser;
    const lost = new Promise<never>((_, reject) =>
      connected.once("disconnected", () => reject(new Error("Lost"))),
    );
    // Playwright leaves some calls unanswered when the browser goes in the middle of them.
    await Promise.race([closeWhenSilent(browser).then(() => testProxy(connected, egress)), lost]);
    return { browser, egress, release };
  } catch (error) {
    await release();
    throw error;
  }
}
