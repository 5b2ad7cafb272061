/** The game's picture as a coarse grid of greys, with one letter for each cell. */
export type View = string;

export const VIEW_SIZE = { columns: 32, rows: 24 };
const FIRST_LETTER = "A".charCodeAt(0);
const LEVELS = 26;
/** A cursor, a hover effect or a blinking prompt changes no more of a screen than this. */
const MAX_CHANGED_SHARE = 0.015;

/** Each grey is from 0 to 255. */
export function viewOf(greys: number[]): View {
  return String.fromCharCode(...greys.map((grey) => FIRST_LETTER + Math.floor((grey * LEVELS) / 256)));
}

/** One moment of a game, in two builds that draw a few things otherwise. */
const MAX_REDRAWN_SHARE = 0.2;

export function isNearView(a: View, b: View): boolean {
  return isSameView(a, b, MAX_REDRAWN_SHARE);
}

export function isSameView(a: View, b: View, share = MAX_CHANGED_SHARE): boolean {
  const changed = [...a].filter((_, cell) => Math.abs(a.charCodeAt(cell) - b.charCodeAt(cell)) > 1);
  return a.length > 0 && a.length === b.length && changed.length <= share * a.length;
}
