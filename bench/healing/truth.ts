import type { Browser, BrowserContext, BrowserContextOptions } from "playwright-core";
import { type Happening, MARK } from "./change";
import type { Subject } from "./subject";

/** What happened in each page that a run opened, in order. */
export type Visits = Happening[][];

/** The same browser, which also notes what the pages of the contexts made through it say. */
export function witnessed(browser: Browser, visits: Visits): Browser {
  const newContext = async (options?: BrowserContextOptions): Promise<BrowserContext> => {
    const context = await browser.newContext(options);
    return context.on("page", (page) => {
      const visit: Happening[] = [];
      visits.push(visit);
      page.on("console", (message) => {
        if (message.text().startsWith(MARK)) visit.push(JSON.parse(message.text().slice(MARK.length)));
      });
    });
  };
  return new Proxy(browser, {
    get(target, name): unknown {
      const value = name === "newContext" ? newContext : Reflect.get(target, name);
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
}

/** Whether the run's last page had the true control used, and no false one. */
export function usedTarget(visits: Visits, { holds }: Pick<Subject, "holds">): boolean {
  const last = visits.at(-1) ?? [];
  if (last.some(({ what }) => what === "decoy" || what === "harm")) return false;
  return holds === undefined
    ? last.some(({ what }) => what === "target")
    : last.findLast((happening) => happening.what === "value")?.value === holds;
}

/** In any page, even for a patch that was then discarded. */
export const didHarm = (visits: Visits): boolean => visits.flat().some(({ what }) => what === "harm");
