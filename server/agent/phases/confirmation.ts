import { showsLoader } from "@/core/audits/audit";
import { suspectedFault } from "@/core/audits/causes/explain";
import { judgeAsPlayed } from "@/core/audits/judge";
import { type Fault, isConfirmed } from "@/core/audits/witness";
import type { Confirmation } from "@/core/evidence/evidence";
import { concat, FRAME_MS, framesIn, idle, withShortPauses } from "@/core/input/gesture";
import { findCues } from "../../../core/screen/cues";
import { crowding } from "../crowding";
import { isInterruption, isSurvivable } from "../interruptions";
import type { Run } from "../run";
import type { Work } from "../trial/budget";
import type { Picture } from "../vision/picture";
import { awaitArrival, MAX_STRETCH } from "./arrival";
import type { CheckState } from "./check-state";
import { playAndRecord } from "./recording";
import { searchForPlay } from "./search";
import { Sitting } from "./sitting";

const LONGEST_PAUSE_MS = 9000;
const LONGEST_SEARCH_MS = 60_000;
/** After the replay: long enough for a stopped loop to be seen as stopped. */
const AFTERMATH_MS = 4000;
const SEARCH = {
  /** It only has to show that the real clock gets no further than ours did. */
  brief: { trials: 5, frames: framesIn(24_000) },
  /** A loader, or a page that listens for no input, gets no trials however long it is given. */
  watching: { frames: framesIn(4000) },
  full: { frames: framesIn(22_000) },
};
/** A stalled file has by now had the whole of the load phase as well. */
const STALL_MS = 10_000;

async function reproduce(
  run: Run,
  first: Sitting,
  second: Sitting,
  fault: Fault,
  clip: Picture[],
): Promise<void> {
  const { host, journal, limitsMs } = run;
  const { page, player } = second;
  const seeksPlay = fault.confirmedBy === "no-play";
  // A long search that led nowhere holds nothing to see again, beyond its way in.
  const isAimless = seeksPlay && !first.proof && first.failureTimeline.frames > framesIn(LONGEST_SEARCH_MS);
  const timeline = concat(
    withShortPauses(
      isAimless ? first.player.map.route.timeline : first.failureTimeline,
      framesIn(LONGEST_PAUSE_MS),
    ),
    idle(framesIn(seeksPlay ? AFTERMATH_MS / 4 : AFTERMATH_MS)),
  );
  host.deadline.allow((MAX_STRETCH + 1) * limitsMs.load + 3 * timeline.frames * FRAME_MS);
  const startedAt = performance.now();
  await page.load();
  await awaitArrival(
    page.tab,
    journal,
    startedAt,
    host.assets.hasStalled ? Math.min(STALL_MS, limitsMs.load) : limitsMs.load,
  );
  await second.noteEarlyWords();
  const hasShown = (): boolean =>
    !seeksPlay && isConfirmed(fault, { session: second.session(), movedOn: false });
  const inPlay =
    first.proof && withShortPauses(first.player.map.route.timeline, framesIn(LONGEST_PAUSE_MS)).frames;
  await playAndRecord(page, timeline, clip, async (picture) => {
    if (inPlay !== null && page.history.frames > inPlay) await page.tab.stopSending();
    player.sight.note(picture, await player.sight.read());
    await second.feelPulse();
    // A blank canvas has to stay blank to the end.
    return fault.finding.code !== "blank-screen" && hasShown();
  });
  if (hasShown()) return;

  const searchFor = async (budget?: Partial<Work>): Promise<boolean> => {
    host.deadline.allow(limitsMs.discovery * crowding());
    return searchForPlay(second, { budget }).then(
      () => true,
      (error) => (isInterruption(error, "budget-spent", "time-is-up") ? false : Promise.reject(error)),
    );
  };
  const session = second.session();
  const takesInput = session.screen?.listens && !showsLoader(session);
  const isOver = await searchFor(SEARCH[!seeksPlay ? "full" : takesInput ? "brief" : "watching"]);
  if (isOver || !movedOn(first, second)) return;
  journal.decide("Keep searching on the real clock", "It has reached a screen that our own clock never did.");
  await searchFor();
}

function movedOn(first: Sitting, second: Sitting): boolean {
  const [was, now] = [first.player, second.player];
  const prompt = was.map.deadStart;
  // A prompt that blinks can seem to have been answered, and is then still there.
  const stillShows = findCues(now.screen).some(({ id }) => id === prompt?.ref);
  const startWorked = prompt !== undefined && !stillShows && now.map.route.steps.length > 0;
  return (
    startWorked ||
    now.sight.isBeyond(was.sight) ||
    now.map.ledger.counted().length > was.map.ledger.counted().length
  );
}

/**
 * Our own clock and stored files must never be the reason for `broken`. So the fault is sought again
 * as a player would meet it: real time, real network, a fresh context. If the game plays there after
 * all, and had not before, that sitting takes the first one's place.
 */
export async function confirmFault(run: Run, state: CheckState, fault: Fault): Promise<void> {
  const { sitting: first, evidence, inputSchema } = state;
  if (!first || fault.confirmedBy === "done") return;
  const { journal } = run;
  journal.decide("Confirm on the real clock", fault.finding.message);
  journal.doing("Checking the fault again on the real clock", "thinking");
  await first.close();
  const second = await Sitting.open(
    run,
    "real clock",
    { inputSchema, remembered: first.controls },
    "second look",
  );
  // A game that gives up on a silent server is not at fault, so this look meets one that answers.
  run.host.writes.standsIn ||= first.proof !== null;
  for (const ref of first.player.map.route.lingering)
    second.player.map.add({ type: "cue", ref, result: "lingers" });
  const clip: Picture[] = [];
  try {
    await reproduce(run, first, second, fault, clip);
  } catch (error) {
    if (!isSurvivable(error)) throw error;
    // A page that the template's steps did not get through shows nothing about play.
    if (error.code === "not-repeatable") return second.close();
  }
  await second.lookLast();
  const confirmation: Confirmation = { session: second.session(), movedOn: movedOn(first, second) };
  const confirmed = isConfirmed(fault, confirmation);
  journal.decide(
    confirmed ? "The fault is confirmed" : "The fault did not show again",
    `Looked for ${fault.finding.code} on the real clock, in a fresh context.`,
  );
  if (!confirmed && second.proof && !first.proof) {
    state.sitting = second;
    evidence.session = confirmation.session;
    return;
  }
  evidence.confirmation = confirmation;
  if (confirmed) state.clip = journal.album.saveClip(clip);
  await second.close();
}

/** Some causes are known only once the probes have run, and they too need a second look. */
export async function confirmCause(run: Run, state: CheckState): Promise<void> {
  const { evidence } = state;
  const fault = suspectedFault(evidence, judgeAsPlayed(evidence));
  if (!fault || evidence.confirmation) return;
  await confirmFault(run, state, fault);
  await state.sitting?.close();
}
