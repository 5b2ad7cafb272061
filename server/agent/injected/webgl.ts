import { activity, noteDraw } from "./activity";
import { native } from "./native";
import { after, patch } from "./patch";

type Context = WebGLRenderingContext;

/** A target that was drawn to in this many frames running will be drawn to again. */
const STEADY_FRAMES = 4;
const DRAW_CALLS = [
  "clear",
  "drawArrays",
  "drawElements",
  "drawArraysInstanced",
  "drawElementsInstanced",
  "drawRangeElements",
  "blitFramebuffer",
];

const contexts = new Map<HTMLCanvasElement, Context>();
const boundTarget = new WeakMap<Context, object>();
const streaks = new WeakMap<object, { lastFrame: number; length: number }>();
/** Canvases whose picture changed since `takeRedrawn` was last called for them. */
const redrawn = new WeakSet<object>();
const readsPixels = new WeakSet<Context>();
let unseen = false;
let refused = false;

/** While frames go unseen, drawing that the next frame repeats is skipped. It is most of their cost. */
export function setFramesUnseen(value: boolean): void {
  unseen = value;
}

function isSteady(target: object): boolean {
  const streak = streaks.get(target) ?? { lastFrame: -9, length: 0 };
  streaks.set(target, streak);
  if (streak.lastFrame !== activity.frame) {
    // A game at 30 frames a second draws in every second frame.
    streak.length = activity.frame - streak.lastFrame <= 2 ? streak.length + 1 : 1;
    streak.lastFrame = activity.frame;
  }
  return streak.length > STEADY_FRAMES;
}

export function trackWebgl(): void {
  after<HTMLCanvasElement, Context | null>(
    HTMLCanvasElement.prototype,
    ["getContext"],
    (canvas, [kind], context) => {
      if (!/webgl/.test(kind)) return;
      if (context) contexts.set(canvas, context);
      else refused = true;
    },
  );
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    after<Context>(prototype, ["bindFramebuffer"], (context, [slot, buffer]) => {
      if (slot !== WebGL2RenderingContext.READ_FRAMEBUFFER)
        boundTarget.set(context, buffer ?? context.canvas);
    });
    after<Context>(prototype, ["readPixels"], (context) => {
      if (activity.drawn.count > STEADY_FRAMES) readsPixels.add(context);
    });
    for (const name of DRAW_CALLS) {
      patch(
        prototype,
        name,
        (original) =>
          function (this: Context, ...args: unknown[]): void {
            noteDraw();
            const target = boundTarget.get(this) ?? this.canvas;
            if (isSteady(target) && unseen && !readsPixels.has(this)) return;
            redrawn.add(target);
            original.apply(this, args);
          },
      );
    }
  }
}

export function isWebgl(canvas: HTMLCanvasElement): boolean {
  return contexts.has(canvas);
}

export function takeRedrawn(canvas: HTMLCanvasElement): boolean {
  return redrawn.delete(canvas);
}

export function webglState(): { usesWebgl: boolean; contextLost: boolean; lacksWebgl: boolean } {
  // Engines make and lose throw-away contexts to test for support; those are never on the page.
  const shown = [...contexts].filter(([canvas]) => canvas.isConnected);
  return {
    usesWebgl: shown.length > 0,
    contextLost: shown.length > 0 && shown.every(([, context]) => context.isContextLost()),
    lacksWebgl:
      refused && contexts.size === 0 && !native.getContext.call(native.createElement("canvas"), "webgl"),
  };
}
