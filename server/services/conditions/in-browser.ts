import { type Column, eq, isNull, notInArray, or, type SQL } from "drizzle-orm";
import { type BrowserName, OTHER_BROWSERS } from "@/core/checks/browsers";

/** For a table's `condition`, which names any browser but Chromium. With no browser, it lets all through. */
export function inBrowser(condition: Column, browser: BrowserName | undefined): SQL | undefined {
  return browser === "chromium"
    ? or(isNull(condition), notInArray(condition, [...OTHER_BROWSERS]))
    : browser && eq(condition, browser);
}
