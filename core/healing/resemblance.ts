import { wordsOf } from "../engine/text-match";
import { areaOf, centerOf, distance } from "../screen/geometry";
import { type Look, markOf } from "./sighting";

/** At this many pixels from where it was, a thing's place says nothing for it. */
const FAR = 240;
/** Pictures whose colours differ by this much, of 255, have nothing in common. */
const OTHER_COLOUR = 80;
const NEIGHBOURS = 3;
const WEIGHTS = { identity: 3, attributes: 1.5, role: 1.5, position: 2, tree: 1, neighbours: 1, picture: 1 };

/** From 0 to 1 each. A part is left out where there is nothing to compare. */
export type Resemblance = Partial<Record<keyof typeof WEIGHTS, number>>;

/** An id that a framework counts out is another on every visit. */
export function isStable(name: string): boolean {
  return !/\d{3}|[:«]|^(_r_|css-|sc-|mui-|mantine-\w{5,}$|react-|rc[-_]|ui-id-)|\d[a-z]+\d/i.test(name);
}

function isLasting(mark: string): boolean {
  return isStable(mark.replace(/^(\.|[\w-]+=)/, ""));
}

/** The marks that only one thing on a page is meant to have. */
function identityOf(look: Look): string[] {
  return look.marks.filter(
    (mark) => /^(id|name|data-(test-?id|action|id|key))=/i.test(mark) && isLasting(mark),
  );
}

export function hasSameIdentity(a: Look, b: Look): boolean {
  return identityOf(a).some((mark) => b.marks.includes(mark));
}

export function hasSameWords(a: Look, b: Look): boolean {
  return a.text !== "" && (wordsOf(a.text) || a.text) === (wordsOf(b.text) || b.text);
}

function overlap(ours: string[], theirs: string[]): number | undefined {
  const all = new Set([...ours, ...theirs]);
  return all.size > 0 ? new Set(ours.filter((one) => theirs.includes(one))).size / all.size : undefined;
}

/** Where the nearest things lie, as a compass point each, whatever they say. */
function surroundingsOf(look: Look, others: Look[]): string[] {
  const centre = centerOf(look.box);
  return others
    .map(({ box, tag }) => ({ tag, at: centerOf(box) }))
    .filter(({ at }) => distance(at, centre) > 2)
    .sort((a, b) => distance(a.at, centre) - distance(b.at, centre))
    .slice(0, NEIGHBOURS)
    .map(
      ({ tag, at }) =>
        `${tag} ${(Math.round(Math.atan2(at.y - centre.y, at.x - centre.x) / (Math.PI / 2)) + 4) % 4}`,
    );
}

function pictureLikeness(a: string, b: string): number {
  const [ours, theirs] = [atob(a), atob(b)];
  let sum = 0;
  for (let at = 0; at < ours.length; at++)
    sum += Math.abs(ours.charCodeAt(at) - (theirs.charCodeAt(at) || 0));
  return Math.max(0, 1 - sum / ours.length / OTHER_COLOUR);
}

export interface Seen {
  look: Look;
  others?: Look[];
  picture?: string | null;
}

export function resemblanceOf(was: Seen, now: Seen): Resemblance {
  const [a, b] = [was.look, now.look];
  const plainMarks = (look: Look): string[] =>
    look.marks.filter((mark) => !/^id=/.test(mark) && isLasting(mark));
  // A longer label moves a left-aligned box's centre, and a centred box's corner.
  const away = Math.min(distance(a.box, b.box), distance(centerOf(a.box), centerOf(b.box)));
  const heights = Math.min(a.box.height, b.box.height) / Math.max(1, a.box.height, b.box.height);
  const isDrawn = a.role === "canvas";
  return {
    identity: hasSameIdentity(a, b) ? 1 : identityOf(a).length > 0 && markOf(b, "id") ? 0.25 : undefined,
    attributes: overlap(plainMarks(a), plainMarks(b)),
    role: (Number(a.role === b.role) + Number(a.tag === b.tag)) / 2,
    position: Math.max(0, 1 - away / FAR) * (areaOf(a.box) > 0 ? Math.sqrt(heights) : 1),
    tree: isDrawn ? undefined : Number(a.path === b.path),
    neighbours:
      was.others && now.others && overlap(surroundingsOf(a, was.others), surroundingsOf(b, now.others)),
    picture: was.picture && now.picture ? pictureLikeness(was.picture, now.picture) : undefined,
  };
}

export function overall(resemblance: Resemblance): number {
  const parts = Object.entries(WEIGHTS).flatMap(([name, weight]) => {
    const score = resemblance[name as keyof Resemblance];
    return score === undefined ? [] : [{ weight, score }];
  });
  const total = (of: (part: (typeof parts)[number]) => number): number =>
    parts.reduce((sum, part) => sum + of(part), 0);
  return total(({ weight, score }) => weight * score) / total(({ weight }) => weight);
}
