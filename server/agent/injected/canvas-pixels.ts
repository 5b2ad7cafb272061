import { areaOf } from "@/core/screen/geometry";
import { queryAll, visibleBox } from "./dom";
import { mix } from "./hash";
import { native } from "./native";
import { isWebgl, takeRedrawn } from "./webgl";

/** A canvas that fills this share of its frame is a game's picture, not an icon or a meter. */
const LARGE_SHARE = 0.04;
const MAX_SIDE = 640;

interface Reading {
  hash: number;
  uniform: boolean;
}

let scratch: CanvasRenderingContext2D | null = null;
const lastReadings = new WeakMap<HTMLCanvasElement, Reading | null>();
let inked: boolean | null = null;
let hasChanged = false;

function isLarge(canvas: HTMLCanvasElement): boolean {
  const box = visibleBox(canvas);
  return box !== null && areaOf(box) >= LARGE_SHARE * innerWidth * innerHeight;
}

/** Null for a canvas that holds another origin's pictures. */
function copyAndHash(canvas: HTMLCanvasElement): Reading | null {
  const scale = Math.min(1, MAX_SIDE / Math.max(canvas.width, canvas.height));
  const [width, height] = [Math.ceil(canvas.width * scale), Math.ceil(canvas.height * scale)];
  if (width === 0 || height === 0) return { hash: 0, uniform: true };
  scratch ??= native.getContext.call(
    Object.assign(native.createElement("canvas"), { width: MAX_SIDE, height: MAX_SIDE }),
    "2d",
    { willReadFrequently: true },
  ) as CanvasRenderingContext2D;
  try {
    native.clearRect.call(scratch, 0, 0, width, height);
    Reflect.apply(native.drawImage, scratch, [canvas, 0, 0, width, height]);
    const pixels = new Int32Array(native.getImageData.call(scratch, 0, 0, width, height).data.buffer);
    const first = pixels[0];
    let hash = 0;
    let others = 0;
    for (let index = 0; index < pixels.length; index++) {
      const pixel = pixels[index] as number;
      hash = mix(hash, pixel);
      if (pixel !== first) others++;
    }
    return { hash, uniform: others === 0 };
  } catch {
    // The copy is now tainted too.
    scratch = null;
    return null;
  }
}

function read(canvas: HTMLCanvasElement): Reading | null {
  // A WebGL canvas reads as empty once it has been shown, so an unchanged one keeps its last reading.
  const unchanged = isWebgl(canvas) && !takeRedrawn(canvas) && lastReadings.has(canvas);
  const reading = unchanged ? (lastReadings.get(canvas) ?? null) : copyAndHash(canvas);
  const last = lastReadings.get(canvas);
  if (last && !last.uniform && !reading?.uniform && last.hash !== reading?.hash) hasChanged = true;
  lastReadings.set(canvas, reading);
  if (!inked && isLarge(canvas)) inked = reading === null || !reading.uniform;
  return reading;
}

/** A hash of every canvas in view; null if one of them cannot be read. Call it in the task that drew. */
export function hashCanvases(withWebgl = true): number | null {
  let hash: number | null = 0;
  for (const canvas of queryAll<HTMLCanvasElement>("canvas").filter(visibleBox)) {
    if (!withWebgl && isWebgl(canvas)) continue;
    const reading = read(canvas);
    const readable = reading && !(reading.uniform && isWebgl(canvas));
    hash = readable && hash !== null ? mix(hash, reading.hash) : null;
  }
  return hash;
}

export function canvasHasChanged(): boolean {
  return hasChanged;
}

export function lookForInk(): boolean | null {
  if (!inked) hashCanvases();
  return inked;
}
