import { noteDraw } from "./activity";
import { noteRead, skipsDraw } from "./draw-skipping";
import { native } from "./native";
import { after, patch } from "./patch";

type Context = WebGLRenderingContext;

const DRAW_CALLS = [
  "clear",
  "drawArrays",
  "drawElements",
  "drawArraysInstanced",
  "drawElementsInstanced",
  "drawRangeElements",
  "blitFramebuffer",
  "invalidateFramebuffer",
  "clearBufferfv",
  "clearBufferfi",
];

const contexts = new Map<HTMLCanvasElement, Context>();
const boundTarget = new WeakMap<Context, object>();
/** Canvases whose picture changed since `takeRedrawn` was last called for them. */
const redrawn = new WeakSet<object>();
let refused = false;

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
      noteRead(boundTarget.get(context) ?? context.canvas);
    });
    for (const name of DRAW_CALLS) {
      patch(
        prototype,
        name,
        (original) =>
          function (this: Context, ...args: unknown[]): void {
            noteDraw();
            const target = boundTarget.get(this) ?? this.canvas;
            // A WebGL frame starts from nothing, so each one is painted whole.
            if (skipsDraw(target, () => true, true)) return;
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

export function showsWebgl(): boolean {
  return [...contexts.keys()].some((canvas) => canvas.isConnected);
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

/** In software, smoothing edges costs more than the rest of a frame. */
export function turnOffAntialiasing(): void {
  patch(
    HTMLCanvasElement.prototype,
    "getContext",
    (original) =>
      function (this: HTMLCanvasElement, kind: string, options?: object): unknown {
        return original.call(this, kind, /webgl/.test(kind) ? { ...options, antialias: false } : options);
      },
  );
}
