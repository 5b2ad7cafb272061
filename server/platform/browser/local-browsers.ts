import type { Browser } from "playwright-core";
import { type EgressOptions, startEgressProxy } from "../egress/proxy";
import { type LaunchOptions, launchBrowser } from "./launch";
import type { BrowserLease, BrowserSource } from "./source";

/** One browser for all of a process's runs, launched again when it has died. */
export class LocalBrowsers implements BrowserSource {
  private current: Promise<Browser | undefined> = Promise.resolve(undefined);
  private closed = false;

  constructor(private readonly options: LaunchOptions = {}) {}

  warm(): Promise<Browser> {
    // Chained, so that runs which ask at the same moment share one launch.
    const next = this.current.then((browser) => {
      if (browser?.isConnected()) return browser;
      if (this.closed) throw new Error("Playproof is stopping.");
      return launchBrowser(this.options);
    });
    this.current = next.catch(() => undefined);
    return next;
  }

  async lease(options: EgressOptions): Promise<BrowserLease> {
    const browser = await this.warm();
    const egress = await startEgressProxy(options);
    return { browser, egress, release: () => egress.close() };
  }

  async close(): Promise<void> {
    this.closed = true;
    await (await this.current)?.close();
  }
}
