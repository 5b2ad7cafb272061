export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

export function centerOf(box: Box): Point {
  return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
}

/**
 * Where a person who aims at the middle would press. A hero often stands at the very centre, and
 * a press exactly on it gives an aim of no length, which no player ever meets.
 */
export function nearCenterOf(box: Box): Point {
  const { x, y } = centerOf(box);
  return { x: x + Math.min(3, Math.floor(box.width / 8)), y: y + Math.min(2, Math.floor(box.height / 8)) };
}

export function areaOf(size: Size): number {
  return size.width * size.height;
}

export function contains(box: Box, point: Point): boolean {
  return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y && point.y < box.y + box.height;
}

export function intersect(a: Box, b: Box): Box {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x),
    height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y),
  };
}

export function enclose(a: Box, b: Box): Box {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** The point at the given shares of the box's width and height. */
export function pointIn(box: Box, across: number, down: number): Point {
  return { x: Math.round(box.x + box.width * across), y: Math.round(box.y + box.height * down) };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
