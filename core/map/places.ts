import type { Route } from "../evidence/evidence";
import { idle, type Timeline } from "../input/gesture";
import type { View } from "./views";

/** A screen of the game, with a way to get there. */
export interface Place {
  id: number;
  parent: Place | null;
  /** What led here. After a `guess`, the screen before may still hold the true way in. */
  by: "load" | "cue" | "guess" | "wait";
  view: View;
  /** The inputs up to its first moment. */
  timeline: Timeline;
  moves: NonNullable<Route["moves"]>;
  /** The inputs that have led from here to another screen, each with its control's id. */
  exits: Map<string, Place>;
  /** Cues that were followed here to no effect. */
  deadCues: Set<string>;
  /** Some input has changed this screen. */
  hasAnswered: boolean;
}

/** A bird that starts by itself may be on the ground within a second. */
const FIRST_MOMENT = idle(30);

export function firstPlace(): Place {
  return {
    id: 0,
    parent: null,
    by: "load",
    view: "",
    timeline: FIRST_MOMENT,
    moves: [],
    exits: new Map(),
    deadCues: new Set(),
    hasAnswered: false,
  };
}

/** The place, and those before it from which mere waiting led there, latest first. */
export function sinceLastInput(place: Place): Place[] {
  return place.by === "wait" && place.parent ? [place, ...sinceLastInput(place.parent)] : [place];
}
