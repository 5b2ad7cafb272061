import type { Page } from "playwright-core";
import sharp from "sharp";

const TOLERANCE = 12;

export interface Picture {
  /** Three bytes a pixel. */
  data: Buffer;
  width: number;
  height: number;
}

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export async function takePicture(page: Page): Promise<Picture> {
  // Playwright's own screenshot waits for fonts and so for the load event, which a hung asset holds back.
  const session = await page.context().newCDPSession(page);
  const shot = await session.send("Page.captureScreenshot", { optimizeForSpeed: true });
  await session.detach();
  const image = sharp(Buffer.from(shot.data, "base64")).removeAlpha().raw();
  const { data, info } = await image.toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export async function savePicture({ data, width, height }: Picture, file: string): Promise<void> {
  await sharp(data, { raw: { width, height, channels: 3 } })
    .resize(512)
    .toFile(file);
}

export function changedShare(a: Picture, b: Picture, area?: Area): number {
  const differs = (at: number): boolean => Math.abs((a.data[at] ?? 0) - (b.data[at] ?? 0)) > TOLERANCE;
  let changed = 0;
  const total = eachPixel(a, area, (at) => {
    if (differs(at) || differs(at + 1) || differs(at + 2)) changed++;
  });
  return changed / total;
}

export function commonestColourShare(picture: Picture, area: Area): number {
  const counts = new Uint32Array(2 ** 12);
  const level = (at: number): number => (picture.data[at] ?? 0) >> 4;
  const total = eachPixel(picture, area, (at) => {
    const colour = (level(at) << 8) | (level(at + 1) << 4) | level(at + 2);
    counts[colour] = (counts[colour] ?? 0) + 1;
  });
  return Math.max(...counts) / total;
}

/** Gives the offset of each pixel in the area, and returns how many there were (at least 1). */
function eachPixel(picture: Picture, given: Area | undefined, visit: (at: number) => void): number {
  const area = given ?? { x: 0, y: 0, ...picture };
  const right = Math.min(picture.width, Math.floor(area.x + area.width));
  const bottom = Math.min(picture.height, Math.floor(area.y + area.height));
  let total = 0;
  for (let y = Math.max(0, Math.ceil(area.y)); y < bottom; y++) {
    for (let x = Math.max(0, Math.ceil(area.x)); x < right; x++, total++) visit((y * picture.width + x) * 3);
  }
  return Math.max(total, 1);
}
