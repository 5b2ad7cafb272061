import type { Route } from "../evidence/evidence";
import { idle, type Timeline } from "../input/gesture";
import type { Box } from "../screen/geometry";
import type { View } from "./views";

/** A screen of the game, with a way to get there. */
export interface Place {
  id: number;
  parent: Place | null;
  /** What led here. After a `guess`, the screen before may still hold the true way in. */
  by: "load" | "cue" | "guess" | "wait";
  /** How it has looked. A screen may still be appearing when it is first seen. */
  views: View[];
  /** The inputs up to its first moment. */
  timeline: Timeline;
  moves: NonNullable<Route["moves"]>;
  /** The inputs that have led from here to another screen, each with its control's id. */
  exits: Map<string, Place>;
  /** Cues that were followed here to no effect. */
  deadCues: Set<string>;
  /** What each switch here changes. A large one is worked by many clicks and drags. */
  switches: Box[];
  /** What has flashed under a press here, as buttons do in any language. */
  buttons: Box[];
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
    views: [],
    timeline: FIRST_MOMENT,
    moves: [],
    exits: new Map(),
    deadCues: new Set(),
    switches: [],
    buttons: [],
    hasAnswered: false,
  };
}

/** It leads back to an earlier screen, as options, credits and a console's own menu do. */
export function isSidePlace({ id, exits }: Place): boolean {
  return [...exits.values()].some((exit) => exit.id < id);
}

/** The game itself led on from here to one of these places, by a cue or by a wait, so the way in is not behind it. */
export function isPassed(place: Place, among: Place[]): boolean {
  const children = among.filter(({ parent }) => parent === place);
  const leadsToCue = (child: Place): boolean =>
    child.by === "cue" || among.some((next) => next.parent === child && leadsToCue(next));
  return children.some((child) => child.by === "wait" || leadsToCue(child));
}

/** The place, and those before it from which mere waiting led there, latest first. */
export function sinceLastInput(place: Place): Place[] {
  return place.by === "wait" && place.parent ? [place, ...sinceLastInput(place.parent)] : [place];
}
