import { isUsable, nameOf, type SnapshotNode } from "@/core/engine/snapshot";
import { isControl } from "@/core/healing/sighting";
import { drag, idle, performed } from "@/core/input/gesture";
import { areaOf, centerOf, contains, type Point } from "@/core/screen/geometry";
import { PLACE } from "@/core/template/fields";
import type { InteractionStep } from "@/core/template/steps";
import { isSelector } from "@/core/template/target";
import { expectEffect } from "../effect";
import { find } from "../find";
import type { StepDriver } from "../step-driver";

async function pointOf(driver: StepDriver, target: string): Promise<Point> {
  if (isSelector(target)) return driver.aim((await find(driver, { mode: "click", selector: target })).node);
  const [, kind, x = 0, y = 0] = PLACE.exec(target.trim()) ?? [];
  const origin =
    kind?.toLowerCase() === "at" ? { x: 0, y: 0 } : centerOf((await driver.page.tab.readScreen()).surface);
  return { x: origin.x + Number(x), y: origin.y + Number(y) };
}

/** Clicks once. A click that was made is never made again, whatever came of it. */
export async function clickNode(driver: StepDriver, node: SnapshotNode, verify = true): Promise<void> {
  const point = await driver.aim(node);
  // A click on a field only moves the caret.
  if (!verify || node.field?.editable) return driver.clickAt(point);
  if (node.aria_role === "canvas")
    await driver.play({ inputs: [{ frame: 0, type: "pointermove", ...point }], frames: 3 });
  await expectEffect(driver, `A click on "${nameOf(node) || node.tag}"`, () => driver.clickAt(point));
}

export async function clickByText(
  driver: StepDriver,
  { text, role, verify }: InteractionStep<"click_by_text">,
): Promise<void> {
  await clickNode(driver, (await find(driver, { mode: "click", texts: [text], role })).node, verify);
}

/** A game need not show what a click at a bare place did, so only an element's click is verified unless asked. */
export async function clickTarget(
  driver: StepDriver,
  { target, verify }: InteractionStep<"click">,
): Promise<void> {
  if (isSelector(target))
    return clickNode(driver, (await find(driver, { mode: "click", selector: target })).node, verify);
  const point = await pointOf(driver, target);
  if (driver.onTarget) {
    const { nodes } = await driver.snapshot();
    const under = nodes.filter((node) => isUsable(node) && nameOf(node) && contains(node.bbox, point));
    const [smallest] = under.sort((a, b) => areaOf(a.bbox) - areaOf(b.bbox));
    // A button's words may have an element of their own.
    const control = smallest && under.find((node) => isControl(node) && nameOf(node) === nameOf(smallest));
    await driver.onTarget(control ?? smallest ?? null, nodes);
  }
  await (verify
    ? expectEffect(driver, `A click at ${target}`, () => driver.clickAt(point))
    : driver.clickAt(point));
}

export async function dragBetween(driver: StepDriver, { from, to }: InteractionStep<"drag">): Promise<void> {
  const end = await pointOf(driver, to);
  await driver.play(performed(drag(await pointOf(driver, from), end)), idle(2));
}
