import { hasDied } from "@/core/audits/audit";
import type { Session } from "@/core/evidence/evidence";
import { concat, framesIn, idle, performed, pressKey, type Timeline, through } from "@/core/input/gesture";
import { seededRandom } from "@/core/maths/random";
import { crowding } from "../crowding";
import { isChase } from "../explore/chase";
import type { Pulse } from "../injected/api";
import { isSurvivable } from "../interruptions";
import type { Run } from "../run";
import type { CheckState } from "./check-state";
import { randomPlay } from "./free-play";
import { Sitting } from "./sitting";

const OTHER_PLAYS = 4;
const STEERING = ["ArrowLeft", "ArrowRight", "Space"].map((key) => pressKey(key));
/** Past the first stop: other plays go on for this long, and are then watched for this long. */
const AFTER = { played: framesIn(2000), watched: framesIn(12_000) };

type Stop = Pulse & { timeline: Timeline };

async function compareStops(first: Sitting, second: Sitting): Promise<Session["silentEnd"]> {
  const { ledger, route } = first.player.map;
  const { earliest, gestures } = ledger;
  if (gestures.length > 0 && gestures.every(isChase)) return "lost";
  const stopOf = async (timeline: Timeline): Promise<Stop> => {
    await second.player.rewind(timeline);
    return { ...(await second.feelPulse()), timeline };
  };
  const played = await stopOf(concat(first.failureTimeline, idle(AFTER.watched)));
  const opening = earliest ? concat(earliest.provedAfter, performed(earliest.gesture)) : route.timeline;
  const left = Math.max(0, played.lastBeat.frame - opening.frames) + AFTER.played;
  const stopAfter = (play: Timeline): Promise<Stop> => stopOf(concat(opening, play, idle(AFTER.watched)));
  const still = await stopAfter(idle(left));
  if (played.loop !== "stopped") return undefined;
  if (still.loop !== "stopped") return "unclear";

  const stops = [played, still];
  const differ = (): boolean => {
    const frames = stops.map(({ lastBeat }) => lastBeat.frame);
    return (
      Math.max(...frames) - Math.min(...frames) >=
      Math.max(1, ...stops.map(({ lastBeat }) => lastBeat.longestGap))
    );
  };
  for (let seed = 1; seed <= OTHER_PLAYS && !differ(); seed++)
    stops.push(await stopAfter(randomPlay([...gestures, ...STEERING], left, seededRandom(seed))));
  // The first key may itself have been fatal. One that starts nothing in its place says nothing.
  for (const key of earliest?.gesture.kind === "key" ? STEERING : []) {
    if (!earliest || differ()) break;
    const stop = await stopOf(concat(earliest.provedAfter, key, idle(left + AFTER.watched)));
    if (stop.loop === "stopped" && stop.lastBeat.frame > opening.frames) stops.push(stop);
  }
  if (!differ()) return undefined;

  // A game that answers after the earliest stop was only resting there, or can be started again.
  const soonest = stops.reduce((a, b) => (b.lastBeat.frame < a.lastBeat.frame ? b : a));
  await second.player.rewind(through(soonest.timeline, soonest.lastBeat.frame + 1));
  return (await second.explorer.findResponse()) ? undefined : "lost";
}

/**
 * Many small games end by stopping their loop, with no word. A freeze comes at one moment however the game
 * is played, and a lost life does not, so it is played in other ways and the moments are compared.
 */
export async function explainStop(run: Run, state: CheckState, first: Sitting): Promise<void> {
  const { session } = state.evidence;
  if (session?.loop !== "stopped" || hasDied(session.health) || first.player.prober.method !== "twin") return;
  run.journal.doing(
    "The picture has stopped. Playing in other ways, to see whether the game was lost",
    "thinking",
  );
  run.host.deadline.allow(run.limitsMs.discovery * crowding());
  const second = await Sitting.open(run, "twins", { remembered: first.controls });
  const silentEnd = await compareStops(first, second).catch((error) => {
    if (!isSurvivable(error)) throw error;
    return undefined;
  });
  await second.close();
  if (!silentEnd) return;
  run.journal.decide("The stop may be the game's own ending", "It depends on how the game is played.");
  session.silentEnd = silentEnd;
  session.gameOver ||= silentEnd === "lost";
  session.search.mayAnswer = true;
}
