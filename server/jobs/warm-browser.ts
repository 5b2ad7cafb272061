import type { Browser } from "playwright-core";
import { launchBrowser } from "@/server/platform/browser/launch";

/** One browser for all of a worker's jobs, launched again when it has died. */
export class WarmBrowser {
  private current: Promise<Browser | undefined> = Promise.resolve(undefined);
  private closed = false;

  get(): Promise<Browser> {
    // Chained, so that jobs which ask at the same moment share one launch.
    const next = this.current.then((browser) => {
      if (browser?.isConnected()) return browser;
      if (this.closed) throw new Error("The worker is stopping.");
      return launchBrowser();
    });
    this.current = next.catch(() => undefined);
    return next;
  }

  async close(): Promise<void> {
    this.closed = true;
    await (await this.current)?.close();
  }
}
