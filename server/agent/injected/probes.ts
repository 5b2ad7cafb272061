import { areaOf, intersect, type Point } from "@/core/screen/geometry";
import type { PageApi } from "./api";
import { boxOf, queryAll } from "./dom";
import { listen } from "./native";

/** Rounding and borders may take this many pixels. */
const SLACK = 2;

let keys = 0;

export function countKeys(): void {
  listen(window, ["keydown"], () => keys++);
}

export function keysHeard(): number | null {
  return window === window.top && window.length > 0 ? null : keys;
}

export function clickAsIfInCorner({ x, y }: Point): Point | null {
  const canvas = document.elementFromPoint(x, y);
  if (!(canvas instanceof HTMLCanvasElement)) return null;
  const box = boxOf(canvas);
  const where = {
    clientX: x - box.x,
    clientY: y - box.y,
    bubbles: true,
    cancelable: true,
    view: window,
    isPrimary: true,
  };
  for (const type of [
    "pointermove",
    "mousemove",
    "pointerdown",
    "mousedown",
    "pointerup",
    "mouseup",
    "click",
  ])
    canvas.dispatchEvent(new (type.startsWith("pointer") ? PointerEvent : MouseEvent)(type, where));
  return { x: Math.round(box.x), y: Math.round(box.y) };
}

export function canvasFit(): ReturnType<PageApi["canvasFit"]> {
  const [box] = queryAll("canvas")
    .map(boxOf)
    .sort((a, b) => areaOf(b) - areaOf(a));
  if (!box || areaOf(box) === 0) return null;
  const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const shown = intersect(box, viewport);
  return {
    filled: areaOf(shown) / areaOf(viewport),
    overflows: box.width - shown.width > SLACK || box.height - shown.height > SLACK,
  };
}
