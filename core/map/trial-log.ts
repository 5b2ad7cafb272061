import type { Route } from "../evidence/evidence";
import type { Gesture, Timeline } from "../input/gesture";
import type { Tally } from "../maths/statistics";
import type { Cue } from "../screen/cues";
import type { Box } from "../screen/geometry";
import type { Menu } from "../screen/menus";
import type { View } from "./views";

/** A cue that was showing. `ref` is the cue's id. */
export type SeenCue = Pick<Cue, "text" | "meaning" | "blocks" | "isUnsure"> & { ref: string };

/** Why a gesture was made. */
export interface Intent {
  cue?: SeenCue;
  /** It can open a way in, but is no control. */
  entryOnly?: boolean;
  /** It is undone unless it brings a new scene, since it is more likely to have paused the game. */
  mayPause?: boolean;
  /** It is a proved control, and only its effect is in question. */
  isKnown?: boolean;
}

/** What tells an effect that must be taken back from one that may be kept. */
export interface FirstSight {
  gesture: Gesture;
  /** The change was still there when the trial ended. */
  lasting: boolean;
  newScene: boolean;
  /** The screen has begun to say that the game is paused. */
  saysPaused: boolean;
  /** It has begun to say that the game is lost, at a time when the gesture can be taken back. */
  saysOver: boolean;
  /** The page tried to open a window or another site. */
  leaves: boolean;
}

/** How the game with a gesture differed from the game without it. */
export interface Observation extends FirstSight {
  /** The page's inputs up to the gesture, and up to the trial's end. */
  before: Timeline;
  after: Timeline;
  changed: Box;
  cells: number;
  /** `single`: one comparison. `series`: many, which came to this chance of being luck. `unproved`: a change that may be the game's own. */
  proof: { kind: "single" } | { kind: "series"; chance: number } | { kind: "unproved" };
  /** It stood out from whatever differs between pages with the same inputs. */
  held: boolean;
  /** Without the gesture, the screen says that the game is lost. */
  wasOver: boolean;
  /** A number on the screen became larger. */
  rises: boolean;
  /** It put back what the same gesture had just changed. */
  undoesLast: boolean;
  /** The cues that show without the gesture, and not with it. */
  goneCues: SeenCue[];
  /** Of the screen that the gesture was made on, and of the one that it left. */
  views: [from: View, to: View];
  /** Without the gesture, with it, and their difference. Only a control's first effect has them. */
  pictures?: string[];
}

export interface Trial {
  type: "trial";
  move: Pick<Gesture, "kind" | "input" | "label">;
  intent: Intent;
  /** Null if nothing differed. */
  seen: Observation | null;
  /** All the comparisons so far in which input played no part. */
  nulls: Tally;
}

/** One thing that was done or seen. A log is only ever added to, and `GameMap` draws every conclusion from it. */
export type TrialEntry =
  | Trial
  /** A comparison that only steers the search, as of many gestures at once. */
  | { type: "sounding"; label: string; differed: boolean }
  /** Logged whenever it differs from the last one. */
  | { type: "screen"; cues: SeenCue[]; menu: Menu | null }
  /** With no input, the game came to another scene, or an earlier input showed its effect. */
  | { type: "wait"; brought: "scene" | "effect"; after: Timeline; view: View }
  | { type: "cue"; ref: string; result: "dead" | "lingers" }
  /** The game's server has answered, so a cue that was dead may work now. */
  | { type: "answered" }
  /** The game was played again to a place: to its first moment, or to this one. */
  | { type: "return"; place: number; timeline?: Timeline }
  /** Another way was tried from here, led to no proof, and was taken back. */
  | { type: "detour"; entries: TrialEntry[] }
  /** An earlier run's route was followed. */
  | { type: "route"; route: Route }
  /** The search ended, and what follows is play. */
  | { type: "play"; keepsRoute: boolean }
  /** The controls have stopped working, and a way to start again is sought. */
  | { type: "doubt" };

/**
 * `control`: it changed play. `advanced`: it led to another screen. `ignored`: it paused, muted or
 * left the game. `skipped`: it was not worth making, or not allowed.
 */
export type Outcome = "none" | "control" | "advanced" | "ignored" | "skipped";

export function seenCue({ id, text, meaning, blocks, isUnsure }: Cue): SeenCue {
  return { ref: id, text, meaning, blocks, ...(isUnsure && { isUnsure }) };
}
