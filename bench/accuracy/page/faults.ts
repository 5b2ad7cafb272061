import { afterStart, intercept, isMove, type Route, swallow } from "./input-gate";

/** Late faults strike this long after play starts, in the page's own time. */
export const LATE_FAULT_MS = 2000;

const SCHEDULERS = ["requestAnimationFrame", "webkitRequestAnimationFrame", "setTimeout", "setInterval"];
const DRAWING = /^(draw(Image|Arrays|Elements|RangeElements)|fill|stroke|putImageData|blitFramebuffer)/;

type Method = (...args: unknown[]) => unknown;

export function deadInput(route: Route): void {
  afterStart(route, swallow);
}

export function deadPlay(route: Route): void {
  afterStart({ ...route, keepsMenuKeys: true }, swallow);
}

export function deadStart(): void {
  intercept((event) => isMove(event) || swallow(event));
}

export function frozenLoop(route: Route): void {
  strikeLate(route, () => {
    for (const animation of document.getAnimations()) animation.pause();
  });
}

export function lateException(route: Route): void {
  const fail = (): never => {
    throw new TypeError("Cannot read properties of undefined (reading 'update')");
  };
  strikeLate(route, fail, (event) => {
    swallow(event);
    if (!isMove(event)) fail();
  });
}

export function blankCanvas(): void {
  for (const { prototype } of [CanvasRenderingContext2D, WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (DRAWING.test(name) && typeof value === "function") Reflect.set(prototype, name, () => undefined);
    }
  }
}

/** The errors of a badly behaved tracker, none of which touches the game. */
export function harmlessErrors(): void {
  console.error("Consent manager: no configuration was found for this site.");
  fetch("/api/telemetry", { method: "POST", body: "{}" }).catch(() => undefined);
  void fetch("https://metrics.tracker.invalid/collect");
  setInterval(() => console.error("Analytics: the queue could not be sent."), 2500);
  setTimeout(() => {
    throw new ReferenceError("gtag is not defined");
  }, 1200);
}

/** Once the fault has struck, `instead` runs in place of every frame and timer of the game's. */
function strikeLate(route: Route, instead: () => void, onInput?: (event: Event) => void): void {
  let strikesAt = Number.POSITIVE_INFINITY;
  const struck = (): boolean => performance.now() >= strikesAt;
  afterStart(
    route,
    (event) => struck() && onInput?.(event),
    () => {
      strikesAt = performance.now() + LATE_FAULT_MS;
    },
  );
  for (const name of SCHEDULERS) {
    const schedule = (Reflect.get(window, name) as Method | undefined)?.bind(window);
    if (!schedule) continue;
    Reflect.set(window, name, (callback: unknown, ...rest: unknown[]) => {
      const run = (...args: unknown[]): unknown =>
        struck() ? instead() : (callback as Method).apply(window, args);
      return schedule(typeof callback === "function" ? run : callback, ...rest);
    });
  }
}
