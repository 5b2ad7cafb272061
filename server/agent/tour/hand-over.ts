import { concat, framesIn, idle, slice } from "@/core/input/gesture";
import { describeTimeline } from "@/core/tour/presses";
import { shrink } from "@/core/tour/shrink";
import { type Approach, isDeath, type Symptom, stopsPlay, type TourFault } from "@/core/tour/tour-evidence";
import { crowding } from "../crowding";
import { isSurvivable } from "../interruptions";
import { awaitArrival, MAX_STRETCH } from "../phases/arrival";
import { playAndRecord } from "../phases/recording";
import { openPage, type Run } from "../run";
import type { Picture } from "../vision/picture";
import { shows } from "./approach";
import type { Ground } from "./ground";
import { Tourist } from "./tourist";

/** Each is a load. */
const SHRINKING_TRIES = { light: 36, webgl: 8 };
const OTHER_SEEDS = 3;
const CLIP_FRAMES = { before: framesIn(5000), after: framesIn(2000) };

/** Our own clock must never be the reason for `broken`, so the fault is sought as a player would meet it. */
async function witness(run: Run, ground: Ground, approach: Approach, symptom: Symptom): Promise<boolean> {
  const { host, journal, limitsMs } = run;
  host.deadline.allow((MAX_STRETCH + 1) * limitsMs.load + limitsMs.exploration);
  const page = await openPage(run, "real");
  const arrive = (): Promise<unknown> => awaitArrival(page.tab, journal, performance.now(), limitsMs.load);
  try {
    return await shows(new Tourist(page, ground, arrive), approach, symptom);
  } catch (error) {
    if (!isSurvivable(error)) throw error;
    return false;
  } finally {
    await page.tab.close();
  }
}

/** How long a game lasts is partly luck, so it must be the same with other random numbers. */
async function showsWithOtherLuck(
  run: Run,
  ground: Ground,
  approach: Approach,
  symptom: Symptom,
): Promise<boolean> {
  for (let other = 1; other <= OTHER_SEEDS; other++) {
    const page = await openPage({ ...run, seed: run.seed + other }, "virtual");
    if (!(await shows(new Tourist(page, ground), approach, symptom).finally(() => page.tab.close())))
      return false;
  }
  return true;
}

/** The fewest inputs that show the symptom. The tourist is left where it last showed; null if it does not show again. */
async function shrunk(
  tourist: Tourist,
  approach: Approach,
  symptom: Symptom,
): Promise<(Approach & { view: string }) | null> {
  const maxTries = SHRINKING_TRIES[tourist.page.usesWebgl ? "webgl" : "light"];
  tourist.isHasty = true;
  const fewest = await shrink(
    approach.timeline,
    (timeline) => shows(tourist, { ...approach, timeline }, symptom),
    maxTries,
  ).finally(() => {
    tourist.isHasty = false;
  });
  for (const timeline of [fewest, approach.timeline]) {
    let view = "";
    const arrived = async (): Promise<void> => {
      ({ view } = await tourist.view());
    };
    if (await shows(tourist, { ...approach, timeline }, symptom, arrived))
      return { ...approach, timeline, view };
  }
  return null;
}

export async function clipOf(tourist: Tourist): Promise<Picture[]> {
  const whole = concat(tourist.shownBy, idle(CLIP_FRAMES.after));
  const from = Math.max(0, tourist.shownBy.frames - CLIP_FRAMES.before);
  const clip: Picture[] = [];
  await tourist.reload(slice(whole, 0, from));
  await playAndRecord(tourist.page, slice(whole, from, whole.frames), clip, async () => false);
  return clip;
}

/** Makes a symptom into a fault that a developer can follow. Null if it showed only once. */
export async function handOver(
  run: Run,
  tourist: Tourist,
  approach: Approach,
  symptom: Symptom,
): Promise<{ fault: TourFault; clip: Picture[] } | null> {
  const { journal, host, limitsMs } = run;
  const { ground } = tourist;
  const known = [
    ...ground.wayIn.map(({ gesture }) => gesture),
    ...ground.controls,
    ...tourist.named.values(),
  ];
  journal.doing("Something is wrong. Looking for the fewest inputs that show it", "thinking");
  host.deadline.allow(limitsMs.exploration * crowding());
  if (symptom.kind === "shorter-games" && !(await showsWithOtherLuck(run, ground, approach, symptom)))
    return null;
  // A page that has died cannot be played again.
  const hasDied = isDeath(symptom);
  const found = hasDied ? { ...approach, view: "" } : await shrunk(tourist, approach, symptom);
  if (!found) return null;
  const steps = describeTimeline(hasDied ? approach.timeline : tourist.shownBy, known);
  const clip = hasDied
    ? []
    : symptom.kind === "scrolls"
      ? [await tourist.page.picture()]
      : await clipOf(tourist);
  const last = clip.at(-1);
  const fault = {
    ...found,
    symptom,
    steps,
    picture: last ? journal.addFrame(last, "The fault") : null,
    isWitnessed: false,
  };
  if (!stopsPlay(symptom)) return { fault, clip };
  journal.doing("Checking the fault again on the real clock", "thinking");
  // Real time is not exact, and the fewest inputs leave the least room for that.
  fault.isWitnessed =
    (await witness(run, ground, found, symptom)) || (await witness(run, ground, approach, symptom));
  journal.decide(
    fault.isWitnessed ? "The fault is confirmed" : "The fault did not show again",
    "Looked for it on the real clock, in a fresh context.",
  );
  return { fault, clip };
}
