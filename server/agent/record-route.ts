import { setTimeout as sleep } from "node:timers/promises";
import { scrollers } from "@/core/engine/scroll-coordinator";
import type { Snapshot } from "@/core/engine/snapshot";
import { listOf, type RecordedInput, RouteRecording, selectAt } from "@/core/template/recording";
import type { Template } from "@/core/template/template";
import type { RecordOptions } from "./contract";
import { StepError } from "./engine/failure";
import { ScrollSearch } from "./engine/scroll-search";
import { StepDriver } from "./engine/step-driver";
import { VIEWPORTS } from "./page/devices";
import { withRun } from "./run";
import { openVisit } from "./template/first-pass";

const PICTURE_MS = 150;
const MAX_RECORDING_MS = 15 * 60_000;

/** Makes the input, and gives it as it turned out. A click on a native drop-down only focuses it. */
async function apply(driver: StepDriver, input: RecordedInput, snapshot: Snapshot): Promise<RecordedInput> {
  if (input.type === "text") await driver.type(input.text);
  else if (input.type === "key") await driver.press(input.key);
  else if (input.type === "click") {
    const select = selectAt(snapshot, input);
    await (select ? driver.command(select, { name: "focus" }) : driver.clickAt({ x: input.x, y: input.y }));
  } else if (input.type === "choose") {
    const select = snapshot.nodes.find(({ field }) => field?.focused && field.options?.[input.index]);
    if (select) await driver.command(select, { name: "choose", index: input.index });
  } else {
    const [box] = scrollers(snapshot);
    const [direction, pixels] = [input.pixels < 0 ? -1 : 1, Math.abs(input.pixels)] as const;
    return { ...input, pixels: box ? await new ScrollSearch(driver).scroll(box, direction, pixels) : 0 };
  }
  return input;
}

/** Lets a person play through the live picture, and writes what they do as a template. Ends when `isOver` says so. */
export function recordRoute(options: RecordOptions): Promise<Template> {
  const { device = "desktop", nextInput, isOver, onTemplate } = options;
  const parameters = { device, seed: 1, epochMs: Date.now(), drawsInWorker: false };
  return withRun(options, parameters, async (run) => {
    // The person is a player, and what they do is meant to reach the server.
    const { page } = await openVisit(run, "visit", false);
    const driver = new StepDriver(page, run.epochMs);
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
        const [snapshot, atMs] = [await driver.snapshot(), performance.now() - startedAt];
        // What the input was meant for may have gone since the picture was taken.
        const made = await apply(driver, input, snapshot).catch((error) =>
          error instanceof StepError ? null : Promise.reject(error),
        );
        if (!made) continue;
        recording.before(made, snapshot, atMs);
        const select = input.type === "click" && selectAt(snapshot, input);
        await driver.wait(input.type === "text" ? 0 : 150);
        recording.after(await driver.snapshot());
        onTemplate(recording.template(), select ? listOf(select) : undefined);
      } else {
        run.journal.show(await page.picture());
        await sleep(PICTURE_MS);
      }
    }
    recording.finish();
    onTemplate(recording.template());
    return recording.template();
  });
}
