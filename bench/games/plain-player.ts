import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { VIEWPORTS } from "@/server/agent/page/devices";
import { startEgressProxy } from "@/server/platform/egress/proxy";
import type { Step } from "./recipe";

const HOLD_MS = 120;
const AFTER_STEP_MS = 150;
const LOAD_LIMIT_MS = 5000;

/** A fresh page on the real clock, with none of the agent's instrumentation and no way off this machine. */
export async function withPlainPage<T>(browser: Browser, work: (page: Page) => Promise<T>): Promise<T> {
  const proxy = await startEgressProxy({ allowPrivate: "all", loopbackOnly: true });
  try {
    const context = await browser.newContext({
      viewport: VIEWPORTS.desktop,
      proxy: { server: proxy.server },
    });
    try {
      const page = await context.newPage();
      page.setDefaultTimeout(20_000);
      page.on("dialog", (dialog) => dialog.accept().catch(() => undefined));
      return await work(page);
    } finally {
      await context.close();
    }
  } finally {
    await proxy.close();
  }
}

/** Resolves to whether the `load` event came. A hung asset may hold it back for ever. */
export async function open(page: Page, url: string): Promise<boolean> {
  await page.goto(url, { waitUntil: "commit" });
  return page.waitForLoadState("load", { timeout: LOAD_LIMIT_MS }).then(
    () => true,
    () => false,
  );
}

/** Does one step with real input. A step whose element is missing does nothing, as for a player. */
export async function perform(page: Page, step: Step): Promise<void> {
  if ("wait" in step) return sleep(step.wait);
  if ("key" in step) await page.keyboard.press(step.key, { delay: step.holdMs ?? HOLD_MS });
  else if ("type" in step) await page.keyboard.type(step.type, { delay: 20 });
  else await point(page, step);
  await sleep(AFTER_STEP_MS);
}

type PointerStep = Extract<Step, { box?: unknown }>;

async function point(page: Page, step: PointerStep): Promise<void> {
  const selector = "click" in step ? step.click : "move" in step ? step.move : step.drag;
  const element = page.locator(selector).filter({ visible: true }).first();
  const area = (await element.count()) > 0 ? await element.boundingBox() : null;
  if (!area) return;
  const [left, top, right, bottom] = step.box ?? [0, 0, 1, 1];
  const moveTo = (x: number, y: number): Promise<void> =>
    page.mouse.move(area.x + x * area.width, area.y + y * area.height, { steps: 3 });

  await ("drag" in step ? moveTo(left, top) : moveTo((left + right) / 2, (top + bottom) / 2));
  if ("move" in step) return;
  // Engines that poll the pointer need a frame to see it arrive, and another to see it pressed.
  await sleep(HOLD_MS);
  await page.mouse.down();
  await sleep(HOLD_MS);
  if ("drag" in step) await moveTo(right, bottom);
  await page.mouse.up();
}
