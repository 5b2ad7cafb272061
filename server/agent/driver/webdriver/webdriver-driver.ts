import type { OtherBrowser } from "@/core/checks/browsers";
import type { WebDriverBrowser } from "@/server/platform/browser/webdriver/browser";
import { Interruption, within } from "../../interruptions";
import { lineScript } from "../../page/page-script";
import type { DrivenPage, Driver, PageOptions } from "../driver";
import { WebDriverPage } from "./page";

const OPEN_MS = 90_000;

/** Drives this machine's Firefox or WebKit. */
export class WebDriverDriver implements Driver {
  readonly name: OtherBrowser;
  readonly version: string;
  private readonly pages = new Set<WebDriverPage>();

  constructor(private readonly browser: WebDriverBrowser) {
    this.name = browser.name;
    this.version = browser.version();
  }

  isConnected(): boolean {
    return this.browser.isConnected();
  }

  async open(options: PageOptions): Promise<DrivenPage> {
    const { device, locale, allowsServiceWorkers, holdsAnimations, script } = options;
    if (device === "mobile") throw new Error("Only Chromium stands for a phone.");
    const line = await lineScript({ locale, allowsServiceWorkers, holdsAnimations });
    const page = new WebDriverPage(options, `${line};${script}`);
    this.pages.add(page);
    page.once("close", () => this.pages.delete(page));
    const opening = page.open(this.browser).catch(async (error) => {
      await page.close();
      throw error;
    });
    await within(OPEN_MS, opening, () => {
      throw new Interruption("browser-lost", "Playproof's browser stopped answering.");
    });
    return page;
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.pages].map((page) => page.close()));
  }
}
