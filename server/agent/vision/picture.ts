import sharp, { type Sharp } from "sharp";
import { VIEW_SIZE, type View, viewOf } from "@/core/map/views";
import { type Box, contains, intersect, type Point, type Size } from "@/core/screen/geometry";

// A worker sees each picture once, so a cache would only hold memory.
sharp.cache(false);

export const CHANNELS = 3;

export interface Picture extends Size {
  /** RGB, row by row. */
  pixels: Buffer;
}

export async function decodePicture(bytes: Uint8Array): Promise<Picture> {
  const { data, info } = await sharp(bytes).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, pixels: data };
}

export function whitePicture({ width, height }: Size): Picture {
  return { width, height, pixels: Buffer.alloc(width * height * CHANNELS, 255) };
}

export function toSharp({ pixels, width, height }: Picture): Sharp {
  return sharp(pixels, { raw: { width, height, channels: CHANNELS } });
}

/** The box in whole pixels, cut to the picture. */
export function wholePixels(picture: Size, box: Box): Box {
  const { x, y, width, height } = intersect(box, {
    x: 0,
    y: 0,
    width: picture.width,
    height: picture.height,
  });
  return {
    x: Math.ceil(x),
    y: Math.ceil(y),
    width: Math.max(0, Math.floor(width) - 1),
    height: Math.max(0, Math.floor(height) - 1),
  };
}

const LEVEL_SHIFT = 5;
const LEVELS = 256 >> LEVEL_SHIFT;

/** The share of the box that each coarse colour takes. */
export function palette(picture: Picture, box: Box): Float32Array {
  const { x, y, width, height } = wholePixels(picture, box);
  const counts = new Float32Array(LEVELS ** CHANNELS);
  let total = 0;
  for (let row = y; row < y + height; row += 3) {
    for (let column = x; column < x + width; column += 3, total++) {
      const at = (row * picture.width + column) * CHANNELS;
      let colour = 0;
      for (let channel = 0; channel < CHANNELS; channel++) {
        colour = colour * LEVELS + ((picture.pixels[at + channel] as number) >> LEVEL_SHIFT);
      }
      counts[colour] = (counts[colour] as number) + 1;
    }
  }
  return counts.map((count) => count / (total || 1));
}

/** 0 for the same colours in the same amounts, 1 for no colour in common. Scrolling keeps it low. */
export function paletteDistance(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, share, colour) => sum + Math.abs(share - (b[colour] as number)), 0) / 2;
}

/** Shares of the picture, and of what is drawn on a backdrop that stays. A sprite or two is less than `least`. */
const NEW_SCENE = { whole: 0.3, drawn: 0.7, least: 0.05 };

/** Many games keep one plain backdrop for every screen, so what is drawn on it counts by itself too. */
export function isNewScene(a: Picture, b: Picture, box: Box): boolean {
  const [before, after] = [palette(a, box), palette(b, box)];
  const backdrop = Math.max(...before.map((share, colour) => Math.min(share, after[colour] as number)));
  const enough = Math.max(NEW_SCENE.least, NEW_SCENE.drawn * (1 - backdrop));
  return paletteDistance(before, after) > Math.min(NEW_SCENE.whole, enough);
}

/** Borders and rounded corners belong to the page, not to the game. */
const EDGE_SHARE = 0.02;
/** Low enough that dark art counts as something drawn. */
const INK_CONTRAST = 4;
const INK_PIXELS = 12;

/** Whether the box is one flat colour, apart from the parts named. */
export function isBlank(picture: Picture, box: Box, apartFrom: Box[] = []): boolean {
  const edge = Math.max(box.width, box.height) * EDGE_SHARE;
  const inner = {
    x: box.x + edge,
    y: box.y + edge,
    width: box.width - 2 * edge,
    height: box.height - 2 * edge,
  };
  const { x, y, width, height } = wholePixels(picture, inner);
  const { pixels } = picture;
  const isApart = (at: Point): boolean => apartFrom.some((part) => contains(part, at));
  const corner = [y, y + height - 1].find((row) => !isApart({ x, y: row })) ?? y;
  const first = (corner * picture.width + x) * CHANNELS;
  let inked = 0;
  for (let row = y; row < y + height; row++) {
    const start = (row * picture.width + x) * CHANNELS;
    for (let offset = 0; offset < width * CHANNELS; offset++) {
      const contrast = Math.abs(
        (pixels[start + offset] as number) - (pixels[first + (offset % CHANNELS)] as number),
      );
      if (
        contrast > INK_CONTRAST &&
        !isApart({ x: x + offset / CHANNELS, y: row }) &&
        ++inked > INK_PIXELS * CHANNELS
      )
        return false;
    }
  }
  return true;
}

const SWATCH = { columns: 6, rows: 3 };

/** The mean of each channel in each cell of a grid over the box. Null for a box with too few pixels. */
function meanColours(picture: Picture, box: Box, { columns, rows }: typeof SWATCH): number[] | null {
  const { x, y, width, height } = wholePixels(picture, box);
  if (width < columns || height < rows) return null;
  const sums = new Float64Array(columns * rows * CHANNELS);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const cell = Math.floor((row * rows) / height) * columns + Math.floor((column * columns) / width);
      const at = ((y + row) * picture.width + x + column) * CHANNELS;
      for (let channel = 0; channel < CHANNELS; channel++)
        sums[cell * CHANNELS + channel] =
          (sums[cell * CHANNELS + channel] as number) + (picture.pixels[at + channel] as number);
    }
  }
  const perCell = (width * height) / (columns * rows);
  return [...sums].map((sum) => Math.min(255, sum / perCell));
}

/** The mean colours of a box's few cells, in base 64. Null for a box that is out of the picture. */
export function swatchOf(picture: Picture, box: Box): string | null {
  const colours = meanColours(picture, box, SWATCH);
  return colours && Buffer.from(colours).toString("base64");
}

export function viewIn(picture: Picture, surface: Box): View {
  const colours = meanColours(picture, surface, VIEW_SIZE) ?? [];
  const cells = Array.from({ length: colours.length / CHANNELS }, (_, cell) =>
    colours.slice(cell * CHANNELS, (cell + 1) * CHANNELS),
  );
  return viewOf(cells.map((cell) => cell.reduce((sum, value) => sum + value) / CHANNELS));
}
