import type { PlayEvidence } from "@/core/evidence/evidence";
import { concat, framesIn, idle, performed, type Timeline, upTo } from "@/core/input/gesture";
import { isChase } from "../explore/chase";
import type { Pulse } from "../injected/api";
import type { Awaited } from "../network/server-line";
import type { Effect } from "../trial/prober";
import { restartIfOver } from "./free-play";
import type { Sitting } from "./sitting";

const MAX_RECOVERIES = 3;
/** The moment at which the controls stop working is found to within this. */
const STEP_FRAMES = framesIn(1000);

/** The effect that a known control has now, if one has any that passes the test. */
async function firstEffect(
  { player, controls }: Sitting,
  holds: (effect: Effect) => Promise<boolean> | boolean = () => true,
): Promise<Effect | null> {
  const some = controls.slice(0, 4);
  for (const gesture of player.prober.method === "twin" ? [...some, ...some] : some.slice(0, 2)) {
    if (!player.isWorthMaking(gesture)) continue;
    const effect = await player.sound(gesture);
    if (effect && effect.proof.kind !== "unproved" && (await holds(effect))) return effect;
  }
  return null;
}

/** Whether a known control changes the game now. Unless it is the last thing done, the effect is kept. */
async function controlsRespond(sitting: Sitting, isLast: boolean): Promise<boolean> {
  const { player } = sitting;
  const effect = await firstEffect(sitting, (found) => isLast || player.prober.keep(found));
  if (!effect) return false;
  await player.logKnown(effect);
  player.journal.action(effect.gesture.label, "Input must still work after a while of play", "Changed play");
  return true;
}

/** For a game that has just stood still: whether it has no loop, or answers without one. */
export async function rests(sitting: Sitting): Promise<boolean> {
  await sitting.player.wait(framesIn(1000));
  const { loop } = await sitting.feelPulse();
  return loop === "none" || (loop === "stopped" && (await controlsRespond(sitting, false)));
}

async function respondsAt(sitting: Sitting, timeline: Timeline, frame: number): Promise<boolean> {
  await sitting.player.rewind(upTo(timeline, frame));
  return (await firstEffect(sitting)) !== null;
}

/**
 * A fault stops input at one moment however the game is played, and a lost life does not. Gives the
 * earlier of the two endings if play and keeping still end at different moments.
 */
async function earlierEnding(
  sitting: Sitting,
  played: Timeline,
  still: Timeline,
  from: number,
): Promise<Timeline | null> {
  let [alive, dead] = [from, still.frames];
  while (dead - alive > STEP_FRAMES) {
    const middle = Math.round((alive + dead) / 2);
    if (await respondsAt(sitting, still, middle)) alive = middle;
    else dead = middle;
  }
  const [sooner, later] = [alive - STEP_FRAMES, dead + STEP_FRAMES];
  if (later < played.frames && (await respondsAt(sitting, played, later))) return upTo(still, dead);
  return sooner > from && !(await respondsAt(sitting, played, sooner)) ? upTo(played, sooner) : null;
}

/** Whether our own poor play explains why nothing works: it wedged the game, or lost one that has no restart. */
async function wasPoorPlay(sitting: Sitting, played: Timeline): Promise<boolean> {
  const { player, explorer } = sitting;
  const [first] = player.map.ledger.counted();
  if (!first || player.prober.method !== "twin" || sitting.controls.every(isChase)) return true;
  const stuck = sitting.page.history;
  const { mayTellOfEnding } = sitting;
  const opening = concat(first.provedAfter, performed(first.gesture));
  const still = concat(opening, idle(Math.max(0, played.frames - opening.frames)));
  if (await respondsAt(sitting, still, still.frames)) return true;
  const ending = await earlierEnding(sitting, played, still, opening.frames);
  if (ending) {
    if (mayTellOfEnding) return true;
    await player.rewind(ending);
    // A game that can be started again from that ending should have been so from the last one too.
    if (!(await explorer.findResponse())) return true;
  }
  await player.prober.restart(stuck);
  return false;
}

/** The withheld write that has brought play to a stop, if one has. The controls may have outlived it. */
async function stoppedBy(sitting: Sitting, played: Timeline, pulse: Pulse): Promise<Awaited | null> {
  const { page, player } = sitting;
  const awaited = page.tab.line.awaited(pulse);
  if (!awaited?.framesAgo || awaited.byInput || player.prober.method !== "twin") return awaited;
  const stuck = page.history;
  const soonAfter = stuck.frames - awaited.framesAgo + STEP_FRAMES;
  if (soonAfter >= played.frames) return awaited;
  const wentOn = await respondsAt(sitting, played, soonAfter);
  await player.rewind(stuck);
  return wentOn ? null : awaited;
}

/** True if the controls work, at once or after a restart; false if nothing does; null if the game was lost, or that is unclear. */
export async function testResponse(
  sitting: Sitting,
  play: PlayEvidence,
  isLast: boolean,
): Promise<boolean | null> {
  const { player, explorer } = sitting;
  await sitting.markEnding("End of play");
  const played = sitting.page.history;
  for (let recoveries = 0; ; recoveries++) {
    if (await controlsRespond(sitting, isLast)) return true;
    const pulse = await sitting.feelPulse();
    const { loop, fatalError, contextLost } = pulse;
    const stopped = loop === "stopped";
    if (contextLost || (fatalError && stopped)) return false;
    const { writes } = sitting.page.tab.host;
    const awaited = writes.standsIn ? null : await stoppedBy(sitting, played, pulse);
    if (awaited) {
      sitting.awaitedInPlay = awaited.endpoint;
      // The controls reach the game, which passes them on to a server that must not hear them.
      if (awaited.byInput && (!stopped || play.rests)) return null;
      if (awaited.held && player.prober.method === "twin") {
        player.journal.decide("Answer in the server's place", `Play waits for ${awaited.endpoint}.`);
        writes.standsIn = true;
        await player.rewind(played);
        await sitting.markEnding("End of play");
        continue;
      }
    }
    if (!player.prober.isSensitive) {
      // One page finds only large effects, and a game that is over has none. It gets another round.
      if (!stopped && recoveries === 0 && (await restartIfOver(player))) {
        play.restarts++;
        continue;
      }
      play.isUnclear = !stopped;
      return stopped ? false : null;
    }
    if (recoveries < MAX_RECOVERIES) {
      player.journal.doing("The controls do nothing now. Looking for a way to start again", "thinking");
      // With no word of an ending, what works next may only be another move, as in a board game.
      const wasOver = sitting.isGameOver();
      if (await explorer.findResponse()) {
        play.restarts += Number(wasOver);
        continue;
      }
    }
    // A game that rests between inputs has no loop to stop: its answers to many inputs only look like one.
    if (stopped && !play.rests) return false;
    if (recoveries > 0 && !stopped) return null;
    return (await wasPoorPlay(sitting, played)) ? null : false;
  }
}
