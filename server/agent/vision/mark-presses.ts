import type { Timeline } from "@/core/input/gesture";
import type { Point } from "@/core/screen/geometry";
import { decodePicture, type Picture, toSharp } from "./picture";

const MAX_MARKS = 400;

/** The picture with a ring for each click and a line for each drag. Null if there were none. */
export async function markPresses(picture: Picture, { inputs }: Timeline): Promise<Picture | null> {
  const marks = new Set<string>();
  let from: Point | undefined;
  for (const input of inputs) {
    if (input.type === "pointerdown") from = input;
    if (input.type !== "pointerup" || !from || marks.size >= MAX_MARKS) continue;
    marks.add(
      `<circle cx="${from.x}" cy="${from.y}" r="5"/><path d="M${from.x} ${from.y}L${input.x} ${input.y}"/>`,
    );
  }
  if (marks.size === 0) return null;
  const shapes = [...marks].join("");
  // A white edge keeps them visible on any colour.
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${picture.width}" height="${picture.height}" fill="none">
    <g stroke="#fff" stroke-width="4">${shapes}</g><g stroke="#ff2d78" stroke-width="2">${shapes}</g></svg>`;
  return decodePicture(
    await toSharp(picture)
      .composite([{ input: Buffer.from(svg) }])
      .png()
      .toBuffer(),
  );
}
