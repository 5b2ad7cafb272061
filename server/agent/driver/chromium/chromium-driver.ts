import type { Browser, BrowserContext, BrowserContextOptions } from "playwright-core";
import type { Device } from "@/core/evidence/report";
import { Interruption, within } from "../../interruptions";
import { VIEWPORTS } from "../../page/devices";
import type { DrivenPage, Driver, PageOptions } from "../driver";
import { Interceptor } from "./interceptor";
import { ChromiumPage } from "./page";

export type { Browser };

const OPEN_MS = 60_000;
const CLOSE_MS = 5000;

/** The user agent ends in `Playproof`, so that a site can tell checks from players. */
function deviceOptions(device: Device, browserVersion: string): BrowserContextOptions {
  const mobile = device === "mobile";
  const system = mobile ? "Linux; Android 10; K" : "X11; Linux x86_64";
  const chrome = `Chrome/${browserVersion.split(".")[0]}.0.0.0${mobile ? " Mobile" : ""}`;
  return {
    viewport: VIEWPORTS[device],
    isMobile: mobile,
    hasTouch: mobile,
    userAgent: `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko) ${chrome} Safari/537.36 Playproof`,
  };
}

/** Drives a local or a pooled Chromium, through Playwright and the DevTools protocol. */
export class ChromiumDriver implements Driver {
  readonly name = "chromium";
  /** Each open context, with its closing once that has begun: Playwright answers a second `close` at once. */
  private readonly contexts = new Map<BrowserContext, Promise<unknown> | null>();

  constructor(private readonly browser: Browser) {}

  get version(): string {
    return this.browser.version();
  }

  isConnected(): boolean {
    return this.browser.isConnected();
  }

  /** Playwright leaves some calls unanswered for ever when the browser goes in the middle of them. */
  async open(options: PageOptions): Promise<DrivenPage> {
    const loss = new Interruption("browser-lost", "Playproof's browser stopped answering.");
    let onLoss = (): void => undefined;
    const lost = new Promise<never>((_, reject) => {
      onLoss = () => reject(loss);
    });
    this.browser.once("disconnected", onLoss);
    try {
      return await within(OPEN_MS, Promise.race([this.prepare(options), lost]), () => {
        throw loss;
      });
    } finally {
      this.browser.off("disconnected", onLoss);
    }
  }

  private async prepare(options: PageOptions): Promise<DrivenPage> {
    const interceptor = await Interceptor.of(this.browser);
    const context = await this.browser.newContext({
      ...deviceOptions(options.device, this.version),
      deviceScaleFactor: options.density,
      locale: options.locale,
      acceptDownloads: false,
      serviceWorkers: options.allowsServiceWorkers ? "allow" : "block",
      proxy: options.proxy,
    });
    this.contexts.set(context, null);
    await context.addInitScript(options.script);
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    const driven = new ChromiumPage(page, session, interceptor, options, () => this.close(context));
    await driven.frames.attach();
    return driven;
  }

  private async close(context: BrowserContext): Promise<void> {
    if (!this.contexts.has(context)) return;
    const forget = (): boolean => this.contexts.delete(context);
    const closing = this.contexts.get(context) ?? context.close().then(forget, forget);
    this.contexts.set(context, closing);
    await within(CLOSE_MS, closing, () => undefined);
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.contexts.keys()].map((context) => this.close(context)));
  }
}
