import { isDirection, pressedPoints } from "../input/gesture";
import { areaOf, type Box, contains } from "../screen/geometry";
import type { FirstSight, Intent, Observation, Outcome } from "./trial-log";

/** An input that has led to another screen this often is a control of a game with many screens. */
const MAX_ADVANCES = 3;
/** Two wide buttons: the one that the pointer left, and the one that it came to. */
const BUTTON_CELLS = 200;

/** What the trials before this one have shown of its gesture. */
export interface Past {
  advances: number;
  /** How many effects it has had on this screen. */
  hits: number;
  isControl: boolean;
  /** It is pressed on the menu that is showing. */
  isOnMenu: boolean;
  /** It has led to a screen that is on the map already. */
  comesBack: boolean;
  /** Around what up and down have changed, if no other input has had an effect. It may be a menu's rows. */
  column: Box | null;
  /** It changes just what a switch on this screen was seen to change. */
  flipsSwitch: boolean;
  /** The controls have stopped working, and this is not one of them. */
  mayRestart: boolean;
}

export function hasPaused({ gesture, saysPaused, newScene }: FirstSight, { cue, mayPause }: Intent): boolean {
  return !cue && ((saysPaused && !isDirection(gesture)) || (mayPause === true && !newScene));
}

/** Whether the gesture paused the game, lost it before play was proved, or only tried to leave it. A start button may open an ad's window as well. */
export function isAside(seen: FirstSight, intent: Intent): boolean {
  const onlyLeaves = seen.leaves && !(seen.lasting && (intent.cue || seen.newScene));
  return !intent.isKnown && (onlyLeaves || (seen.saysOver && !intent.cue) || hasPaused(seen, intent));
}

/** The cue that the gesture answered, whether or not it was meant to. */
export function answeredCue({ goneCues }: Observation, { cue }: Intent): Intent["cue"] {
  return cue ?? goneCues.find(({ meaning }) => meaning !== "onward");
}

/** Something lit up under the press and went out again. A piece that springs back has followed the pointer first. */
export function onlyFlashes({ gesture, lasting, changed }: Observation): boolean {
  const isUnder = pressedPoints(gesture).some((press) => contains(changed, press));
  const release = gesture.inputs.findLast((input) => input.type === "pointerup");
  const isFollowed = gesture.kind === "drag" && release && "x" in release && contains(changed, release);
  return !lasting && isUnder && !isFollowed;
}

/** A drawn cursor, or a button that lights up where the pointer comes to rest. A piece that is dragged leaves its old place too. */
function onlyPoints({ gesture, changed, cells, proof }: Observation): boolean {
  const rest = gesture.inputs.findLast((input) => input.type === "pointermove");
  if (!rest || !("x" in rest) || proof.kind !== "single" || cells > BUTTON_CELLS) return false;
  return contains(changed, rest) && !pressedPoints(gesture).some((press) => contains(changed, press));
}

/** A shot is smaller than the lane of the ship that fires it, and the screen that a row opens is larger than its menu. */
function choosesRow(seen: Observation, { isOnMenu, column, advances }: Past): boolean {
  const { gesture, lasting, rises, undoesLast, changed } = seen;
  const opensMore =
    column !== null &&
    gesture.kind === "key" &&
    !isDirection(gesture) &&
    advances < MAX_ADVANCES &&
    areaOf(changed) > areaOf(column);
  return (isOnMenu || opensMore) && lasting && !rises && !undoesLast;
}

/** What an effect was: a step toward play, a control, or neither. */
export function outcomeOf(seen: Observation, intent: Intent, past: Past): Outcome {
  if (intent.isKnown) return "control";
  if (isAside(seen, intent)) return "ignored";
  const { cue, entryOnly } = intent;
  const isUnproved = seen.proof.kind === "unproved";
  const isEnter = seen.gesture.input === "Enter";
  const tookCueAway = seen.goneCues.some(({ ref, meaning }) => meaning !== "onward" || ref === cue?.ref);
  if (!seen.held || (isUnproved && !seen.newScene && !tookCueAway)) return "none";
  // A button that only flashes when pressed has started nothing.
  if (((cue || entryOnly || isEnter) && !seen.lasting) || onlyFlashes(seen)) return "none";
  if (!cue && !entryOnly && onlyPoints(seen)) return "none";
  const leadsOn =
    ((seen.newScene || isEnter) && past.advances < MAX_ADVANCES && !past.isControl) ||
    (seen.newScene && past.comesBack);
  if (
    choosesRow(seen, past) ||
    past.mayRestart ||
    entryOnly ||
    answeredCue(seen, intent) ||
    leadsOn ||
    isUnproved
  )
    return "advanced";
  // A switch is put back by its second press, and not only by a later one.
  return past.flipsSwitch || (seen.undoesLast && past.hits === 1) ? "ignored" : "control";
}
