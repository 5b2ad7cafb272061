import type { Condition } from "@/core/checks/conditions";
import type { Report } from "@/core/evidence/report";

export interface Fault {
  name: string;
  /** With none, it shows in Firefox and in WebKit. */
  condition?: Condition;
  code: string;
  script: string;
  /** From the intact game's report in Chromium: whether a player would meet it. */
  fits?(intact: Report): boolean;
}

const INPUT =
  '["keydown","keyup","keypress","mousedown","mouseup","mousemove","click","pointerdown","pointerup","pointermove"]';

/** This code runs before each of the game's timers and frames, and before it hears any input. */
function beforeAll(code: string, inputOnly = false): string {
  const timers = `for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
    const real = window[name];
    window[name] = (run, ...rest) => real((...args) => { if (first()) typeof run === "function" ? run(...args) : eval(run); }, ...rest);
  }`;
  return `{ const first = (event) => { ${code} }; ${inputOnly ? "" : timers}
    for (const type of ${INPUT}) addEventListener(type, (event) => {
      let passes = false;
      try { passes = first(event); } finally { if (!passes) event.stopImmediatePropagation(); }
    }, true); }`;
}

export const FAULTS: Fault[] = [
  {
    name: "memory-api",
    code: "browser-specific",
    script: beforeAll("return performance.memory.usedJSHeapSize >= 0"),
  },
  {
    name: "input-api",
    code: "browser-specific",
    script: beforeAll("return navigator.userAgentData.mobile === false", true),
  },
  {
    name: "dense-pointer",
    condition: "hidpi",
    code: "density-dependent",
    script: `for (const name of ["clientX", "clientY", "pageX", "pageY", "offsetX", "offsetY", "x", "y"]) {
      const { get } = Object.getOwnPropertyDescriptor(MouseEvent.prototype, name);
      Object.defineProperty(MouseEvent.prototype, name, { get() { return get.call(this) * devicePixelRatio; } });
    }`,
    fits: ({ controls }) => controls.some(({ kind }) => kind === "drag" || kind === "move"),
  },
  {
    name: "latin-only",
    condition: "non-latin-keyboard",
    code: "layout-dependent",
    script: beforeAll("return !/^[^ -~]$/.test(event.key)", true),
    fits: ({ controls }) =>
      controls.some(({ input }) => /^Key/.test(input)) && !controls.some(({ input }) => /^Arrow/.test(input)),
  },
  {
    name: "never-wakes",
    condition: "app-switch",
    code: "cannot-resume",
    script: `document.addEventListener("visibilitychange", () => { window.asleep ||= document.hidden; }); ${beforeAll("return !window.asleep")}`,
  },
  {
    name: "lost-on-resize",
    condition: "resize",
    code: "resize-failed",
    script: `window.view = { width: innerWidth }; addEventListener("resize", () => { if (innerWidth !== window.view?.width) window.view = undefined; }); ${beforeAll("return view.width > 0")}`,
  },
  {
    name: "unplugged-pad",
    condition: "gamepad",
    code: "gamepad-failed",
    script: `addEventListener("gamepadconnected", () => { window.hasPad = true; }); ${beforeAll("return !window.hasPad || navigator.getGamepads()[0].axes")}`,
  },
];
