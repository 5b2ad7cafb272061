import { type Box, enclose, type Size } from "@/core/screen/geometry";
import { CHANNELS, type Picture } from "./picture";

/** Pictures are compared in square cells of this many pixels a side. */
export const CELL = 16;
/** A channel must differ by more than rounding in a blend can explain. */
const TOLERANCE = 6;

/** The number of changed pixels in each cell that has any. */
export type Difference = Map<number, number>;

export function columnsOf({ width }: Size): number {
  return Math.ceil(width / CELL);
}

export function cellCount(size: Size): number {
  return columnsOf(size) * Math.ceil(size.height / CELL);
}

export function difference(a: Picture, b: Picture): Difference {
  const counts = new Uint16Array(cellCount(a));
  const columns = columnsOf(a);
  const stride = a.width * CHANNELS;
  const [first, second] = [a.pixels, b.pixels];
  const differs = (at: number): boolean =>
    Math.abs((first[at] as number) - (second[at] as number)) > TOLERANCE;
  if (a.width !== b.width || a.height !== b.height) counts.fill(CELL * CELL);
  else {
    for (let row = 0; row < a.height; row++) {
      const start = row * stride;
      if (first.compare(second, start, start + stride, start, start + stride) === 0) continue;
      const rowCell = Math.floor(row / CELL) * columns;
      for (let column = 0, at = start; column < a.width; column++, at += CHANNELS) {
        if (!(differs(at) || differs(at + 1) || differs(at + 2))) continue;
        const cell = rowCell + Math.floor(column / CELL);
        counts[cell] = (counts[cell] as number) + 1;
      }
    }
  }
  const changed: Difference = new Map();
  counts.forEach((count, cell) => {
    if (count > 0) changed.set(cell, count);
  });
  return changed;
}

export function outside(changed: Difference, mask: ReadonlySet<number>): Difference {
  return new Map([...changed].filter(([cell]) => !mask.has(cell)));
}

export function pixelsIn(changed: Difference): number {
  let total = 0;
  for (const count of changed.values()) total += count;
  return total;
}

/** Adds the changed cells and their neighbours to the mask. */
export function addToMask(mask: Set<number>, changed: Difference, size: Size): void {
  const columns = columnsOf(size);
  for (const cell of changed.keys()) {
    for (const row of [-columns, 0, columns]) for (const column of [-1, 0, 1]) mask.add(cell + row + column);
  }
}

export function cellBox(cell: number, size: Size): Box {
  const columns = columnsOf(size);
  return { x: (cell % columns) * CELL, y: Math.floor(cell / columns) * CELL, width: CELL, height: CELL };
}

export function boxAround(changed: Difference, size: Size): Box {
  const [first = { x: 0, y: 0, width: 0, height: 0 }, ...rest] = [...changed.keys()].map((cell) =>
    cellBox(cell, size),
  );
  return rest.reduce(enclose, first);
}

const MARK = [255, 45, 120];

/** The picture dimmed, except for the changed cells, which are outlined. */
export function markDifference(picture: Picture, changed: Difference): Picture {
  const pixels = Buffer.allocUnsafe(picture.pixels.length);
  for (let at = 0; at < pixels.length; at++) pixels[at] = ((picture.pixels[at] as number) >> 2) + 16;
  const columns = columnsOf(picture);
  for (const cell of changed.keys()) {
    const { x, y } = cellBox(cell, picture);
    const [left, right, top, bottom] = [-1, 1, -columns, columns].map((step) => !changed.has(cell + step));
    for (let down = 0; down < CELL && y + down < picture.height; down++) {
      for (let across = 0; across < CELL && x + across < picture.width; across++) {
        const at = ((y + down) * picture.width + x + across) * CHANNELS;
        const onEdge =
          (left && across < 2) ||
          (right && across >= CELL - 2) ||
          (top && down < 2) ||
          (bottom && down >= CELL - 2);
        for (let channel = 0; channel < CHANNELS; channel++) {
          pixels[at + channel] = (onEdge ? MARK[channel] : picture.pixels[at + channel]) as number;
        }
      }
    }
  }
  return { ...picture, pixels };
}
