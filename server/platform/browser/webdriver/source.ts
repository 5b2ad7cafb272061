import type { OtherBrowser } from "@/core/checks/browsers";
import { type EgressOptions, startEgressProxy } from "../../egress/proxy";
import type { BrowserLease, BrowserSource } from "../source";
import type { WebDriverBrowser } from "./browser";
import { launchFirefox } from "./firefox";
import { launchWebKit } from "./webkit";

export function launchOther(name: OtherBrowser, headed = false): Promise<WebDriverBrowser> {
  return name === "firefox" ? launchFirefox(headed) : launchWebKit(headed);
}

/** This machine's Firefox or WebKit, for all of a process's runs. */
export class OtherBrowserSource implements BrowserSource<WebDriverBrowser> {
  private browser: Promise<WebDriverBrowser> | undefined;

  constructor(
    private readonly name: OtherBrowser,
    private readonly headed = false,
  ) {}

  async lease(options: EgressOptions): Promise<BrowserLease<WebDriverBrowser>> {
    this.browser ??= launchOther(this.name, this.headed).catch((error) => {
      this.browser = undefined;
      throw error;
    });
    const browser = await this.browser;
    const egress = await startEgressProxy(options);
    return { browser, egress, release: () => egress.close() };
  }

  async close(): Promise<void> {
    await (await this.browser?.catch(() => undefined))?.close();
  }
}
