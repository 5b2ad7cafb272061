import type { Browser } from "playwright-core";
import type { EgressRoute } from "@/server/agent/contract";

/** One browser for a whole command. It starts when first needed, and again if it has died. */
export class BrowserSession {
  private launching: Promise<Browser> | undefined;

  constructor(private readonly loopbackOnly = false) {}

  /** Lends the browser with a proxy of its own. A command acts for its own user, so it may reach private hosts. */
  async use<T>(work: (host: { browser: Browser; egress: EgressRoute }) => Promise<T>): Promise<T> {
    const [browser, { startEgressProxy }] = await Promise.all([
      this.connected(),
      import("@/server/platform/egress/proxy"),
    ]);
    const egress = await startEgressProxy({ allowPrivate: "all", loopbackOnly: this.loopbackOnly });
    try {
      return await work({ browser, egress });
    } finally {
      await egress.close();
    }
  }

  async close(): Promise<void> {
    await this.launching?.then((browser) => browser.close()).catch(() => undefined);
  }

  private async connected(): Promise<Browser> {
    const before = this.launching;
    const browser = await before?.catch(() => undefined);
    if (browser?.isConnected()) return browser;
    // Another target may have started a new browser while this one waited.
    if (!this.launching || this.launching === before) {
      this.launching = import("@/server/platform/browser/launch").then(({ launchBrowser }) =>
        launchBrowser(),
      );
    }
    return this.launching;
  }
}
