import { areaOf, type Box, centerOf, contains, enclose } from "@/core/screen/geometry";
import { cellBox, columnsOf, difference } from "./difference";
import type { Picture } from "./picture";

/** Anything larger is a backdrop that scrolls. */
const MAX_SHARE = 0.1;

/** The separate parts of the surface that differ between two moments, largest first. */
export function movingThings(before: Picture, after: Picture, surface: Box): Box[] {
  const cells = new Set(difference(before, after).keys());
  const columns = columnsOf(after);
  // Reaching two cells joins the front and back edges of a plain shape.
  const reach = [-2, -1, 0, 1, 2];
  const steps = reach.flatMap((row) => reach.map((column) => row * columns + column));
  const things: Box[] = [];
  for (const seed of cells) {
    cells.delete(seed);
    const group = [seed];
    for (const cell of group)
      for (const step of steps) if (cells.delete(cell + step)) group.push(cell + step);
    things.push(group.map((cell) => cellBox(cell, after)).reduce(enclose));
  }
  return things
    .filter((box) => contains(surface, centerOf(box)) && areaOf(box) < MAX_SHARE * areaOf(surface))
    .sort((a, b) => areaOf(b) - areaOf(a));
}
