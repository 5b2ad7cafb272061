import type { Box } from "@/core/screen/geometry";
import type { Screen } from "@/core/screen/screen";
import { maskText } from "@/core/secrets/mask";
import { CHANNELS, type Picture, wholePixels } from "./picture";

const GREY = 128;
const MARGIN = 6;

/** Paints over each line that holds a secret. One that was drawn into a texture could be anywhere in the game. */
export function hideSecrets(
  picture: Picture,
  { texts, targets, surface }: Screen,
  secrets: string[],
): Picture {
  const boxes = [...texts, ...targets.map(({ label, box }) => ({ text: label, box }))]
    .filter(({ text }) => maskText(text, secrets) !== text)
    .map(({ box }): Box => box ?? surface);
  if (boxes.length === 0) return picture;
  const pixels = Buffer.from(picture.pixels);
  for (const box of boxes) {
    const { x, y, width, height } = wholePixels(picture, {
      x: box.x - MARGIN,
      y: box.y - MARGIN,
      width: box.width + 2 * MARGIN,
      height: box.height + 2 * MARGIN,
    });
    for (let row = y; row < y + height; row++) {
      const start = (row * picture.width + x) * CHANNELS;
      pixels.fill(GREY, start, start + width * CHANNELS);
    }
  }
  return { ...picture, pixels };
}
