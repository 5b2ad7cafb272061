import { setTimeout as sleep } from "node:timers/promises";
import { hasDied } from "@/core/audits/audit";
import type { Session } from "@/core/evidence/evidence";
import type { ReplayResult } from "@/core/evidence/report";
import { takenTemplate } from "@/core/healing/proof";
import { concat, FRAME_MS, idle, slice } from "@/core/input/gesture";
import { planOf } from "@/core/template/variables";
import type { ReplayOptions } from "./contract";
import { isInterruption, messageOf } from "./interruptions";
import { readRecording } from "./network/saved-recording";
import type { Role } from "./network/write-gate";
import { OwnOrigin } from "./page/credentials";
import { HealthLog } from "./page/health-log";
import { playAndRecord } from "./phases/recording";
import { openPage, type Run, withRun } from "./run";
import { readEvidence, readPicture } from "./saved-run";
import { replaySteps } from "./template/replay-steps";
import { replayFault } from "./tour/replay-fault";
import { MIN_EFFECT_PIXELS } from "./trial/prober";
import { difference, outside, pixelsIn } from "./vision/difference";
import type { Picture } from "./vision/picture";

/** A page that died did so in the frames after its last recorded one. */
const DYING_FRAMES = 300;
/** Long enough for someone who watches to see how it ended. */
const LAST_LOOK_MS = 2000;
const FROM_RECORDING = "What the game sent was answered from the run's recording, and not by its server.";

function unknown(summary: string): ReplayResult {
  return { outcome: "unknown", summary, original: null, replayed: null, clip: null };
}

async function replay(
  run: Run,
  session: Session,
  original: Picture | null,
  role: Role,
): Promise<ReplayResult> {
  const { host, journal } = run;
  const log = new HealthLog();
  const died = hasDied(session.health);
  const clip: Picture[] = [];
  host.deadline.allow(run.limitsMs.exploration + (host.isPaced ? session.timeline.frames * FRAME_MS : 0));
  journal.begin("exploration", "Playing the saved inputs again");
  const page = await openPage(run, session.clock, log, session.clock === "real" ? role : "copy");
  const timeline = died ? concat(session.timeline, idle(DYING_FRAMES)) : session.timeline;
  // A newer build may need something on its way into play that the recorded one did not.
  const wayIn = Math.max(0, Math.min(timeline.frames - 1, session.route.timeline.frames));
  try {
    page.tab.line.gate.passes = "firsts";
    await page.load();
    await page.play(slice(timeline, 0, wayIn));
    await page.tab.stopSending();
    await playAndRecord(page, slice(timeline, wayIn, timeline.frames), clip, async (picture) => {
      journal.show(picture);
      return false;
    });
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
  const replayAll = async (): Promise<ReplayResult> => {
    const plan = template && planOf(takenTemplate(template), options.variables);
    const secrets = [...(plan?.secrets ?? []), ...new OwnOrigin(options.url, options.visit).secrets];
    const recording = plan?.repeatable
      ? null
      : await readRecording(options.saved, { secrets, vault: options.vault });
    const role = recording ? "copy" : "visit";
    const recorded = recording?.exchanges.length || recording?.sockets.length;
    const result = await withRun(
      { ...options, recording: recording ?? undefined },
      { ...parameters, secrets: plan?.secrets },
      async (run) => {
        run.host.isPaced = options.paced;
        const { writes } = run.host;
        for (const kind of recording?.withheld ?? []) writes.barred.add(kind);
        const stepsResult = template && (await replaySteps(run, template, role, options.variables));
        if (stepsResult || !session) return stepsResult ?? unknown("The saved run has no play to repeat.");
        writes.standsIn = session.stoodIn ?? false;
        const ending =
          (await replayFault(run, evidence, options.saved)) ?? (await replay(run, session, original, role));
        if (options.paced) await sleep(LAST_LOOK_MS, undefined, { signal: options.signal });
        return ending;
      },
    );
    return recorded ? { ...result, summary: `${result.summary} ${FROM_RECORDING}` } : result;
  };
  return replayAll().catch((error) => {
    options.signal?.throwIfAborted();
    return unknown(`The replay could not be made: ${messageOf(error)}`);
  });
}
