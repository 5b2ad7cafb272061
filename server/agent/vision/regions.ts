import { areaOf, type Box, centerOf, distance, enclose, pointIn } from "@/core/screen/geometry";
import { CHANNELS, type Picture, wholePixels } from "./picture";

const TILE = 6;
const EDGE_CONTRAST = 40;
const MAX_REGIONS = 14;

/** The tiles of the box that have a sharp edge in them, by index. */
function edgeTiles(picture: Picture, box: Box, columns: number): Set<number> {
  const tiles = new Set<number>();
  const { pixels } = picture;
  const contrast = (a: number, b: number): number =>
    Math.max(
      ...[0, 1, 2].map((channel) =>
        Math.abs((pixels[a + channel] as number) - (pixels[b + channel] as number)),
      ),
    );
  for (let row = 2; row < box.height - 4; row += 2) {
    for (let column = 2; column < box.width - 4; column += 2) {
      const at = ((box.y + row) * picture.width + box.x + column) * CHANNELS;
      if (
        contrast(at, at + 2 * CHANNELS) > EDGE_CONTRAST ||
        contrast(at, at + 2 * CHANNELS * picture.width) > EDGE_CONTRAST
      ) {
        tiles.add(Math.floor(row / TILE) * columns + Math.floor(column / TILE));
      }
    }
  }
  return tiles;
}

/** Shapes of a button's size that stand apart from their background, nearest the usual place first. */
export function buttonLikeRegions(picture: Picture, surface: Box): Box[] {
  const box = wholePixels(picture, surface);
  const columns = Math.ceil(box.width / TILE) + 2;
  const tiles = edgeTiles(picture, box, columns);
  const tileBox = (tile: number): Box => ({
    x: box.x + (tile % columns) * TILE,
    y: box.y + Math.floor(tile / columns) * TILE,
    width: TILE,
    height: TILE,
  });
  const regions: Box[] = [];
  for (const seed of tiles) {
    let region = tileBox(seed);
    tiles.delete(seed);
    const queue = [seed];
    for (const tile of queue) {
      region = enclose(region, tileBox(tile));
      // Reaching two tiles sideways joins the letters of a word.
      for (const step of [-2, -1, 1, 2, -columns, columns])
        if (tiles.delete(tile + step)) queue.push(tile + step);
    }
    if (region.width >= 18 && region.height >= 12 && areaOf(region) < 0.25 * areaOf(box))
      regions.push(region);
  }
  const usual = pointIn(box, 0.5, 0.6);
  return regions
    .sort((a, b) => distance(centerOf(a), usual) - distance(centerOf(b), usual))
    .slice(0, MAX_REGIONS);
}
