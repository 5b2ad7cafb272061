import { type BrowserName, OTHER_BROWSERS, type OtherBrowser } from "./browsers";
import { CONDITIONS, type Condition } from "./conditions";

/** How a run differs from the plain one in Chromium that it follows: by a condition, or by its browser. */
export const VARIANTS = [...OTHER_BROWSERS, ...CONDITIONS] as const;
export type Variant = (typeof VARIANTS)[number];

export function isBrowser(variant: string | null | undefined): variant is OtherBrowser {
  return OTHER_BROWSERS.some((name) => name === variant);
}

export function browserOf(variant: Variant | null | undefined): BrowserName {
  return isBrowser(variant) ? variant : "chromium";
}

export function conditionOf(variant: Variant | null | undefined): Condition | undefined {
  return isBrowser(variant) ? undefined : (variant ?? undefined);
}
