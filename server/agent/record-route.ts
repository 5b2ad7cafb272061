import { setTimeout as sleep } from "node:timers/promises";
import { scrollers } from "@/core/engine/scroll-coordinator";
import { type RecordedInput, RouteRecording } from "@/core/template/recording";
import type { Template } from "@/core/template/template";
import type { RecordOptions } from "./contract";
import { Driver } from "./engine/driver";
import { ScrollSearch } from "./engine/scroll-search";
import { VIEWPORTS } from "./page/devices";
import { withRun } from "./run";
import { openVisit } from "./template/first-pass";

const PICTURE_MS = 150;
const MAX_RECORDING_MS = 15 * 60_000;

async function apply(driver: Driver, input: RecordedInput): Promise<void> {
  if (input.type === "text") await driver.type(input.text);
  else if (input.type === "key") await driver.press(input.key);
  else if (input.type === "click") await driver.clickAt({ x: input.x, y: input.y });
  else {
    const [box] = scrollers(await driver.snapshot());
    if (box) await new ScrollSearch(driver).scroll(box, input.pixels < 0 ? -1 : 1, Math.abs(input.pixels));
  }
}

/** Lets a person play through the live picture, and writes what they do as a template. Ends when `isOver` says so. */
export function recordRoute(options: RecordOptions): Promise<Template> {
  const { device = "desktop", nextInput, isOver, onTemplate } = options;
  const parameters = { device, seed: 1, epochMs: Date.now(), drawsInWorker: false };
  return withRun(options, parameters, async (run) => {
    // The person is a player, and what they do is meant to reach the server.
    const { page } = await openVisit(run, "visit", false);
    const driver = new Driver(page, run.epochMs);
    const recording = new RouteRecording();
    const startedAt = performance.now();
    await page.load();
    while (performance.now() - startedAt < MAX_RECORDING_MS) {
      run.host.deadline.check();
      const given = nextInput();
      if (!given && isOver()) break;
      if (given) {
        const { width, height } = VIEWPORTS[device];
        const input =
          given.type === "click"
            ? { ...given, x: Math.round(given.x * width), y: Math.round(given.y * height) }
            : given;
        recording.before(input, await driver.snapshot(), performance.now() - startedAt);
        await apply(driver, input);
        await driver.wait(input.type === "text" ? 0 : 150);
        recording.after(await driver.snapshot());
        onTemplate(recording.template());
      } else {
        run.journal.show(await page.picture());
        await sleep(PICTURE_MS);
      }
    }
    return recording.template();
  });
}
