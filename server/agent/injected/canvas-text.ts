import { type Box, centerOf, contains } from "@/core/screen/geometry";
import type { ScreenText } from "@/core/screen/screen";
import { activity } from "./activity";
import { boxOf, visibleBox } from "./dom";

type Context = CanvasRenderingContext2D;

interface Drawn {
  /** In the canvas's own pixels. */
  box: Box;
  firstFrame: number;
  lastFrame: number;
  /** The frame in which it was painted over, if it was. */
  erasedAt: number | null;
}

/** Erased text still counts for this long, so that a blinking prompt is not missed. */
const BLINK_FRAMES = 36;
const MAX_TEXTS = 80;
const MAX_CANVASES = 300;
const MAX_LENGTH = 200;

const drawnOn = new Map<HTMLCanvasElement, Map<string, Drawn>>();
/** Text on these canvases was copied to another one, where its place is known. */
const copied = new WeakSet<HTMLCanvasElement>();

function dropOldest(map: Map<unknown, unknown>, limit: number): void {
  if (map.size > limit) map.delete(map.keys().next().value);
}

export function transformed(context: Context, { x, y, width, height }: Box): Box {
  const { a, d, e, f } = context.getTransform();
  return {
    x: Math.min(x * a, (x + width) * a) + e,
    y: Math.min(y * d, (y + height) * d) + f,
    width: Math.abs(width * a),
    height: Math.abs(height * d),
  };
}

function record(context: Context, text: string, place: () => Box): void {
  const texts = drawnOn.get(context.canvas) ?? new Map<string, Drawn>();
  drawnOn.set(context.canvas, texts);
  const known = texts.get(text);
  const { frame } = activity;
  // Measuring is slow, and text seldom moves far between two frames.
  const box = known && frame % 8 !== 0 ? known.box : transformed(context, place());
  texts.set(text, { box, firstFrame: known?.firstFrame ?? frame, lastFrame: frame, erasedAt: null });
  dropOldest(texts, MAX_TEXTS);
  dropOldest(drawnOn, MAX_CANVASES);
}

function textBox(context: Context, text: string, x: number, y: number): Box {
  const size = context.measureText(text);
  return {
    x: x - size.actualBoundingBoxLeft,
    y: y - size.actualBoundingBoxAscent,
    width: size.actualBoundingBoxLeft + size.actualBoundingBoxRight,
    height: size.actualBoundingBoxAscent + size.actualBoundingBoxDescent,
  };
}

export function eraseTexts(context: Context, box: Box): void {
  // Sprites are far too many to check, and seldom what hides a text.
  if (box.width < 100 || box.height < 16) return;
  const texts = drawnOn.get(context.canvas);
  if (!texts) return;
  const covered = transformed(context, box);
  for (const [text, drawn] of texts) {
    if (drawn.erasedAt === null) {
      if (contains(covered, centerOf(drawn.box))) drawn.erasedAt = activity.frame;
    } else if (activity.frame - drawn.erasedAt > BLINK_FRAMES) texts.delete(text);
  }
}

export function copyTexts(source: HTMLCanvasElement, context: Context, { x, y, width, height }: Box): void {
  const texts = drawnOn.get(source);
  if (!texts || source === context.canvas) return;
  copied.add(source);
  const [scaleX, scaleY] = [width / source.width, height / source.height];
  for (const [text, { box, erasedAt }] of texts) {
    if (erasedAt !== null) continue;
    record(context, text, () => ({
      x: x + box.x * scaleX,
      y: y + box.y * scaleY,
      width: box.width * scaleX,
      height: box.height * scaleY,
    }));
  }
}

export function noteText(context: Context, value: unknown, x: number, y: number): void {
  const text = String(value).trim().slice(0, MAX_LENGTH);
  if (text && context.globalAlpha > 0.05) record(context, text, () => textBox(context, text, x, y));
}

export function forgetTexts(canvas: HTMLCanvasElement): void {
  drawnOn.delete(canvas);
}

function isShowing({ firstFrame, lastFrame, erasedAt }: Drawn, canvasLastFrame: number): boolean {
  if (erasedAt !== null) return lastFrame - firstFrame > 1 && activity.frame - erasedAt < BLINK_FRAMES;
  // Text that was redrawn frame after frame is gone once the canvas goes on without it.
  return lastFrame - firstFrame < 4 || canvasLastFrame - lastFrame < BLINK_FRAMES;
}

export function canvasTexts(): ScreenText[] {
  return [...drawnOn].flatMap(([canvas, texts]): ScreenText[] => {
    const lastFrame = Math.max(...[...texts.values()].map((drawn) => drawn.lastFrame));
    const showing = [...texts].filter(([, drawn]) => isShowing(drawn, lastFrame));
    if (!canvas.isConnected) {
      return copied.has(canvas) ? [] : showing.map(([text]) => ({ text, box: null, source: "canvas" }));
    }
    if (!visibleBox(canvas)) return [];
    const place = boxOf(canvas);
    const [scaleX, scaleY] = [place.width / canvas.width, place.height / canvas.height];
    return showing
      .map(([text, { box }]) => ({
        text,
        source: "canvas" as const,
        box: {
          x: place.x + box.x * scaleX,
          y: place.y + box.y * scaleY,
          width: box.width * scaleX,
          height: box.height * scaleY,
        },
      }))
      .filter(({ box }) => contains(place, centerOf(box)));
  });
}
