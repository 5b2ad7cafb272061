import { areaOf, type Box, centerOf, nearCenterOf, type Point } from "@/core/screen/geometry";
import type { Target } from "./heuristic";

const OFFSET = /^offset:\s*(-?\d+(?:\.\d+)?)\s*,\s*(-?\d+(?:\.\d+)?)$/;
const EDGE = 4;

function clamp(value: number, start: number, length: number): number {
  return Math.round(Math.min(Math.max(value, start + EDGE), start + length - EDGE));
}

/** The point that a target names. An offset never leaves the surface. */
export async function resolveTarget(
  target: Target,
  surface: Box,
  locate: (selector: string) => Promise<Box[]>,
  nth?: number,
): Promise<Point> {
  const center = centerOf(surface);
  if (target === "center") return center;
  const offset = OFFSET.exec(target);
  if (offset) {
    return {
      x: clamp(center.x + Number(offset[1]), surface.x, surface.width),
      y: clamp(center.y + Number(offset[2]), surface.y, surface.height),
    };
  }
  const boxes = await locate(target);
  const box =
    nth === undefined ? boxes.toSorted((a, b) => areaOf(b) - areaOf(a))[0] : boxes[nth % boxes.length];
  return nearCenterOf(box ?? surface);
}
