import { hasDied } from "@/core/audits/audit";
import type { Session } from "@/core/evidence";
import { concat, idle } from "@/core/gesture";
import type { ReplayResult } from "@/core/report";
import type { ReplayOptions } from "./contract";
import { isInterruption, messageOf } from "./interruptions";
import { HealthLog } from "./page/health-log";
import { playAndRecord } from "./phases/recording";
import { openPage, type Run, withRun } from "./run";
import { readEvidence, readPicture } from "./saved-run";
import { replaySteps } from "./template/replay-steps";
import { MIN_EFFECT_PIXELS } from "./twin/prober";
import { difference, outside, pixelsIn } from "./vision/difference";
import type { Picture } from "./vision/picture";

/** A page that died did so in the frames after its last recorded one. */
const DYING_FRAMES = 300;

function unknown(summary: string): ReplayResult {
  return { outcome: "unknown", summary, original: null, replayed: null, clip: null };
}

async function replay(run: Run, session: Session, original: Picture | null): Promise<ReplayResult> {
  const { host, journal } = run;
  const log = new HealthLog();
  const died = hasDied(session.health);
  const clip: Picture[] = [];
  host.deadline.allow(run.limitsMs.exploration);
  journal.begin("exploration", "Playing the saved inputs again");
  const page = await openPage(run, session.clock, log);
  try {
    await page.load();
    await playAndRecord(
      page,
      died ? concat(session.timeline, idle(DYING_FRAMES)) : session.timeline,
      clip,
      async (picture) => {
        journal.show(picture);
        return false;
      },
    );
  } catch (error) {
    if (!isInterruption(error, "hung", "tab-crashed")) throw error;
  }
  const replayed = clip.at(-1);
  const { album } = journal;
  const result = (outcome: ReplayResult["outcome"], summary: string): ReplayResult => {
    journal.end("completed", summary);
    return {
      outcome,
      summary,
      original: original && album.save(original),
      replayed: replayed ? album.save(replayed) : null,
      clip: album.saveClip(clip),
    };
  };

  const diedAgain = hasDied(log.health);
  if (died !== diedAgain)
    return result(
      "different",
      died ? "The page no longer hangs or crashes." : "This time the page hung or crashed.",
    );
  if (died) return result("same", "The page hung or crashed again.");
  if (!original || !replayed) return result("unknown", "The saved run has no last picture to compare with.");
  const changed = pixelsIn(outside(difference(original, replayed), new Set(session.ending?.noisyCells)));
  if (changed < MIN_EFFECT_PIXELS) return result("same", "The same inputs ended in the same picture.");
  return session.ending?.repeatable
    ? result("different", `The same inputs ended in another picture: ${changed} pixels differ.`)
    : result("unknown", "The pictures differ, but this game does not repeat, so that shows nothing.");
}

/** Plays a saved run's seed and timed inputs again, and says whether it ends the same way. */
export async function replayRun(options: ReplayOptions): Promise<ReplayResult> {
  const evidence = await readEvidence(options.saved);
  if (!evidence) return unknown("The saved run has no evidence that this release can read.");
  const { session, template, device, seed, epochMs } = evidence;
  if (!session && !template?.passes)
    return unknown("The saved run ended before any input was made, so there is nothing to play again.");
  const original = session?.picture ? await readPicture(options.saved, session.picture) : null;
  if (evidence.probes?.returning?.saved)
    return unknown("This run began from what an earlier visit had saved, which is not kept with it.");
  const parameters = {
    device,
    seed,
    epochMs,
    circumstances: evidence.circumstances,
    drawsInWorker: evidence.load?.drawsInWorker ?? false,
  };
  return withRun(options, parameters, async (run) => {
    const stepsResult = template && (await replaySteps(run, template, options.variables));
    if (stepsResult || !session) return stepsResult ?? unknown("The saved run has no play to repeat.");
    return replay(run, session, original);
  }).catch((error) => {
    options.signal?.throwIfAborted();
    return unknown(`The replay could not be made: ${messageOf(error)}`);
  });
}
