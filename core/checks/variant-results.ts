import type { Report } from "../evidence/report";
import { withFurtherGates } from "../gate/apply-gate";
import { browserFolder, withBrowsers } from "./browser-results";
import type { OtherBrowser } from "./browsers";
import { conditionFolder, withConditions } from "./condition-results";
import type { Condition } from "./conditions";
import { isBrowser, type Variant } from "./variants";

export function variantFolder(variant: Variant): string {
  return isBrowser(variant) ? browserFolder(variant) : conditionFolder(variant);
}

/** One report for a plain check and all that followed it. */
export function withVariants(plain: Report, others: [Variant, Report][]): Report {
  const browsers = others.filter((other): other is [OtherBrowser, Report] => isBrowser(other[0]));
  const conditions = others.filter((other): other is [Condition, Report] => !isBrowser(other[0]));
  const underConditions = conditions.length > 0 ? withConditions(plain, conditions) : plain;
  return withFurtherGates(withBrowsers(underConditions, browsers, plain), others);
}
