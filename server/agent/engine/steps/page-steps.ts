import { scrollers } from "@/core/engine/scroll-coordinator";
import { framesIn, idle, pressKey } from "@/core/input/gesture";
import { keyName } from "@/core/input/key-names";
import type { InteractionStep } from "@/core/template/steps";
import { isInterruption, messageOf } from "../../interruptions";
import { StepError } from "../failure";
import { find } from "../find";
import { ScrollSearch } from "../scroll-search";
import type { StepDriver } from "../step-driver";

/** What a step may wait for, beside the controls and texts that every snapshot has. */
export const LANDMARKS = "[id],canvas,iframe";

export async function goTo(driver: StepDriver, step: InteractionStep<"goto">): Promise<void> {
  const { tab } = driver.page;
  const url = new URL(step.url, tab.host.url).href;
  await driver.act({ type: "goto", url }).catch((error) => {
    if (isInterruption(error)) throw error;
    throw new StepError(
      "rejected",
      `${step.url} could not be opened: ${messageOf(error).replace(/ at .*/, "")}.`,
    );
  });
  do await driver.wait();
  while (tab.traffic.isHeldUp() && driver.leftMs > 0);
  const status =
    tab.host.assets.resources.find((file) => file.url === tab.page.url.replace(/#.*/, ""))?.status ?? 0;
  if (status >= 400) throw new StepError("rejected", `${step.url} answers with error ${status}.`);
}

export function press(
  driver: StepDriver,
  { key, hold_ms: holdMs = 100 }: InteractionStep<"press">,
): Promise<void> {
  return driver.play(pressKey(keyName(key) ?? key, Math.max(1, framesIn(holdMs))), idle(2));
}

/** A secret shows as dots in a field. Anywhere else, the game may draw it as it likes. */
export async function typeText(driver: StepDriver, { text }: InteractionStep<"type">): Promise<void> {
  if (driver.isSecret(text)) {
    const { nodes } = await driver.snapshot();
    const field = nodes.findLast(({ field, visible }) => visible && field?.focused && field.editable);
    if (field) await driver.command(field, { name: "conceal" });
    else driver.page.tab.host.keeper.isInPixels = true;
  }
  await driver.type(text);
}

export async function scroll(
  driver: StepDriver,
  { to, direction, pixels }: InteractionStep<"scroll">,
): Promise<void> {
  if (to) {
    await driver.aim((await find(driver, { mode: "click", texts: [to] })).node);
    return;
  }
  const scrolling = new ScrollSearch(driver);
  for (const box of (await driver.until(
    (snapshot) => scrollers(snapshot).length > 0 && scrollers(snapshot),
    1000,
  )) || [])
    if (await scrolling.scroll(box, direction === "up" ? -1 : 1, pixels)) return;
  throw new StepError("no-effect", `Nothing can be scrolled ${direction ?? "down"}.`);
}

export async function waitForElement(
  driver: StepDriver,
  { selector }: InteractionStep<"wait_for_element">,
): Promise<void> {
  const shown = await driver.until(
    ({ nodes }) => nodes.find(({ matches, visible }) => matches && visible),
    undefined,
    selector,
  );
  if (!shown) throw new StepError("timeout", `${selector} did not appear in time.`);
  await driver.onTarget?.(
    shown,
    (await driver.snapshot(LANDMARKS)).nodes.filter(({ ref }) => ref !== shown.ref),
  );
}
