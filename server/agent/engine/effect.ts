import type { Snapshot } from "@/core/engine/snapshot";
import { MIN_EFFECT_PIXELS } from "../trial/prober";
import { difference, pixelsIn } from "../vision/difference";
import { StepError } from "./failure";
import type { StepDriver } from "./step-driver";

/** A page that means to answer a click has begun to by then. */
const ANSWER_MS = 4000;
/** Longer than a clock or a frame counter takes to tick. */
const STILL_MS = 1500;

function signatureOf({ url, nodes }: Snapshot): string {
  const states = nodes.map(({ ref, visible, text, attributes, field, scroll }) => [
    ref,
    visible,
    text,
    attributes,
    field?.value,
    field?.checked,
    scroll,
  ]);
  return JSON.stringify([url, states]);
}

/** Does something once, with the pointer already in place, and throws unless the page then changes or sends a request. */
export async function expectEffect(
  driver: StepDriver,
  what: string,
  act: () => Promise<void>,
): Promise<void> {
  const { page } = driver;
  const answers = async (): Promise<string> => {
    const { dialogs, exits } = await page.tab.pulse();
    return [page.tab.traffic.requests, dialogs.length, exits.length].join();
  };
  const picture = await page.picture();
  const before = signatureOf(await driver.snapshot()) + (await answers());
  await act();
  const endsAtMs = driver.elapsedMs + Math.min(ANSWER_MS, Math.max(driver.leftMs, 500));
  for (; driver.elapsedMs < endsAtMs; await driver.wait(200)) {
    const snapshot = await driver.snapshot();
    if (signatureOf(snapshot) + (await answers()) !== before) return;
    // The page's elements would have shown any change but a canvas's.
    const { surfaceKind } = await page.tab.readScreen();
    if (surfaceKind === "canvas" && pixelsIn(difference(picture, await page.picture())) >= MIN_EFFECT_PIXELS)
      return;
  }
  throw new StepError("no-effect", `${what} does nothing.`);
}

/** On such a page, any click seems to have an effect. */
export async function changesAlone(driver: StepDriver): Promise<boolean> {
  driver.allow(STILL_MS);
  return expectEffect(driver, "Waiting", () => Promise.resolve()).then(
    () => true,
    (error) => (error instanceof StepError ? false : Promise.reject(error)),
  );
}
