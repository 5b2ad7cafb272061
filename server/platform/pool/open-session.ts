import { type Browser, chromium } from "playwright-core";
import { CHROMIUM_ARGS } from "../browser/launch";
import type { BrowserLease } from "../browser/source";
import { type EgressOptions, type EgressProxy, PROXY_TEST_URL, startEgressProxy } from "../egress/proxy";
import { MIN_CHROMIUM, PoolError, proxyFault, versionFault } from "./faults";
import { routeOf } from "./probe-server";

/** Browserless ends a session after 30 s unless asked for more. This is as long as the queue lets a job run. */
const SESSION_MS = 3_600_000;
const CONNECT_LIMIT_MS = 30_000;
const PROXY_TEST_MS = 15_000;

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

/** Starts a browser on a Browserless server. Its traffic comes back through this process, so local builds work too. */
export async function openSession(address: string, options: EgressOptions): Promise<BrowserLease> {
  const url = routeOf(address, "chromium", "ws");
  url.searchParams.set("timeout", String(SESSION_MS));
  url.searchParams.set("launch", JSON.stringify(LAUNCH));
  const egress = await startEgressProxy(options);
  let browser: Browser | undefined;
  const release = async (): Promise<void> => {
    await Promise.allSettled([browser?.close(), egress.close()]);
  };
  try {
    // Playwright's own protocol would need the same version at both ends.
    browser = await chromium.connectOverCDP(url.href, { timeout: CONNECT_LIMIT_MS });
    if (Number.parseInt(browser.version(), 10) < MIN_CHROMIUM)
      throw new PoolError(versionFault(`Its Chromium, ${browser.version()}, is older than ${MIN_CHROMIUM}.`));
    await testProxy(browser, egress);
    return { browser, egress, release };
  } catch (error) {
    await release();
    throw error;
  }
}
