import { type BrowserName, OTHER_BROWSERS, type OtherBrowser } from "@/core/checks/browsers";
import { missingMessage, programOf } from "@/server/platform/browser/webdriver/find";
import { UsageError } from "../exit-status";
import type { CheckFlags } from "./flags";

export function otherBrowsersIn({ browser = [], device }: CheckFlags): OtherBrowser[] {
  const others = OTHER_BROWSERS.filter((name) => browser.includes(name));
  if (others.length > 0 && device === "mobile")
    throw new UsageError(
      "Only Chromium stands for a phone. Leave out --device mobile, or the other browsers.",
    );
  return others;
}

export function requireInstalled(name: OtherBrowser): void {
  if (!programOf(name)) throw new UsageError(missingMessage(name));
}

/** The browsers whose verdicts are told, Chromium first. It is among them whenever something is asked that only it can do. */
export function planBrowsers(flags: CheckFlags, hasConditions: boolean): BrowserName[] {
  const others = otherBrowsersIn(flags);
  others.forEach(requireInstalled);
  const needsChromium = hasConditions || flags.portal !== undefined || flags.depth === "deep";
  return others.length === 0 || needsChromium || flags.browser?.includes("chromium")
    ? ["chromium", ...others]
    : others;
}
