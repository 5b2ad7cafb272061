import type { BrowserName } from "@/core/checks/browsers";
import type { EgressRoute } from "@/server/agent/contract";
import type { Browser } from "@/server/agent/driver/driver-for";
import type { BrowserSource } from "@/server/platform/browser/source";

const MAX_POOL_ATTEMPTS = 3;

/** Only the pool's settings are read: a command that needs no server is not stopped by a wrong `PORT`. */
async function openSource(name: BrowserName, headed: boolean): Promise<BrowserSource<Browser>> {
  if (name !== "chromium")
    return new (await import("@/server/platform/browser/webdriver/source")).OtherBrowserSource(name, headed);
  const { BROWSERLESS_URLS, PLAYPROOF_PROXY_HOST } = process.env;
  if (headed || !isPooled())
    return new (await import("@/server/platform/browser/local-browsers")).LocalBrowsers({ headed });
  const [{ loadConfig }, { Pool }, { PooledBrowsers }] = await Promise.all([
    import("@/server/platform/config"),
    import("@/server/platform/pool/pool"),
    import("@/server/platform/pool/pooled-browsers"),
  ]);
  const config = loadConfig({ BROWSERLESS_URLS, PLAYPROOF_PROXY_HOST });
  return new PooledBrowsers(new Pool(config), { proxyHost: config.proxyHost, patienceMs: { failing: 3000 } });
}

function isPooled(): boolean {
  return Boolean(process.env.BROWSERLESS_URLS?.trim());
}

/** The browsers of one command: this machine's, or the pool's Chromium if `BROWSERLESS_URLS` is set and no window is wanted. */
export class BrowserSession {
  private readonly sources = new Map<BrowserName, Promise<BrowserSource<Browser>>>();
  private readonly closing = new AbortController();

  constructor(
    private readonly loopbackOnly = false,
    private readonly headed = false,
  ) {}

  /** Lends a browser with a proxy of its own. A command acts for its own user, so it may reach private hosts. */
  async use<T>(
    work: (host: { browser: Browser; egress: EgressRoute }) => Promise<T>,
    name: BrowserName = "chromium",
  ): Promise<T> {
    const opening = this.sources.get(name) ?? openSource(name, this.headed);
    this.sources.set(name, opening);
    const source = await opening;
    const options = { allowPrivate: "all", loopbackOnly: this.loopbackOnly } as const;
    for (let attempt = 1; ; attempt++) {
      const { browser, egress, release } = await source.lease(options, this.closing.signal);
      try {
        const result = await work({ browser, egress });
        if (browser.isConnected() || this.headed || !isPooled() || attempt === MAX_POOL_ATTEMPTS)
          return result;
      } finally {
        await release();
      }
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([...this.sources.values()].map(async (source) => (await source).close()));
  }
}
