import type { Mark } from "@/core/guided/actions";
import { click } from "@/core/input/gesture";
import { areaOf, centerOf, contains } from "@/core/screen/geometry";
import { isAllowed } from "@/core/screen/off-limits";
import type { Screen } from "@/core/screen/screen";
import { type Picture, toSharp } from "../vision/picture";
import { buttonLikeRegions } from "../vision/regions";

const MAX_MARKS = 30;
const MAX_LABEL_LENGTH = 40;
/** Three by five dots each, since a worker may have no fonts. */
const DIGITS = ["75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717"];
const DOT = 3;

/** What could be pressed: the page's own controls, short lines on a canvas, and shapes like buttons. */
export function findMarks(picture: Picture, screen: Screen): Mark[] {
  const all: Mark[] = [
    ...screen.targets.map(({ label, role, box }) => ({ label: label || `(${role})`, box })),
    ...screen.texts.flatMap(({ text, box, source }) =>
      box && source !== "dom" && text.length <= MAX_LABEL_LENGTH ? [{ label: text, box }] : [],
    ),
    ...buttonLikeRegions(picture, screen.surface).map((box) => ({ label: "(shape)", box })),
  ].filter(({ box }) => areaOf(box) < areaOf(picture) / 4 && isAllowed(click(centerOf(box)), screen));
  return all
    .filter((mark, index) => !all.slice(0, index).some(({ box }) => contains(box, centerOf(mark.box))))
    .slice(0, MAX_MARKS);
}

function badge(number: number, left: number, top: number): string {
  const digits = [...String(number)];
  const dots = digits.flatMap((digit, place) =>
    [...(DIGITS[Number(digit)] ?? "")].flatMap((bits, row) =>
      [4, 2, 1].flatMap((bit, column) =>
        Number(bits) & bit
          ? `M${left + (1 + 4 * place + column) * DOT} ${top + (1 + row) * DOT}h${DOT}v${DOT}h-${DOT}z`
          : [],
      ),
    ),
  );
  const size = `width="${(4 * digits.length + 1) * DOT}" height="${7 * DOT}"`;
  return `<rect x="${left}" y="${top}" ${size} fill="#d0d"/><path d="${dots.join("")}" fill="#fff"/>`;
}

export async function drawMarks(picture: Picture, marks: Mark[]): Promise<Picture> {
  const shapes = marks.map(({ box: { x, y, width, height } }, index) => {
    const outline = `<rect x="${x - 2}" y="${y - 2}" width="${width + 4}" height="${height + 4}" fill="none" stroke="#d0d" stroke-width="2"/>`;
    return (
      outline + badge(index + 1, Math.max(0, Math.round(x) - 3), Math.max(0, Math.round(y) - 7 * DOT - 2))
    );
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${picture.width}" height="${picture.height}">${shapes.join("")}</svg>`;
  const pixels = await toSharp(picture)
    .composite([{ input: Buffer.from(svg) }])
    .removeAlpha()
    .raw()
    .toBuffer();
  return { ...picture, pixels };
}
