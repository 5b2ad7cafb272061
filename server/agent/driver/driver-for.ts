import type { OtherBrowser } from "@/core/checks/browsers";
import type { WebDriverBrowser } from "@/server/platform/browser/webdriver/browser";
import { type Browser as Chromium, ChromiumDriver } from "./chromium/chromium-driver";
import type { Driver } from "./driver";
import { WebDriverDriver } from "./webdriver/webdriver-driver";

export type Browser = Chromium | WebDriverBrowser;

export function driverFor(browser: Browser): Driver {
  return "openWindow" in browser ? new WebDriverDriver(browser) : new ChromiumDriver(browser);
}

export function otherBrowserOf(browser: Browser): OtherBrowser | undefined {
  return "openWindow" in browser ? browser.name : undefined;
}
