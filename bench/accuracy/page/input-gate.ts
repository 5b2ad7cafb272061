import type { Recipe, Step } from "@/bench/games/recipe";

export type Route = Pick<Recipe, "start" | "splashMs"> & {
  /** Before play, the arrows get through as well, so that the menu can be moved about. */
  keepsMenuKeys?: boolean;
};

const PRESSES = ["keydown", "pointerdown"];
const REST_OF_A_PRESS = [
  ...["keypress", "keyup", "beforeinput", "pointerup", "mousedown", "mouseup", "click", "dblclick"],
  ...["auxclick", "contextmenu", "touchstart", "touchend", "wheel"],
];
const MOVES = [
  ...["pointermove", "pointerrawupdate", "pointerover", "pointerenter"],
  ...["mousemove", "mouseover", "mouseenter", "touchmove"],
];

export const isMove = (event: Event): boolean => MOVES.includes(event.type);

export function swallow(event: Event): void {
  event.stopImmediatePropagation();
  // Left alone, the browser would still type into a field or press a focused button.
  if (event.type === "keydown" || event.type === "click") event.preventDefault();
}

/** Hears each input before any listener of the game's can. */
export function intercept(listener: (event: Event) => void): void {
  for (const type of [...PRESSES, ...REST_OF_A_PRESS, ...MOVES]) {
    window.addEventListener(type, listener, { capture: true, passive: false });
  }
}

/**
 * Lets through only the recipe's way in, so that the moment play starts is known whoever is playing.
 * Each input after that moment goes to `inPlay`.
 */
export function afterStart(
  { start, splashMs, keepsMenuKeys }: Route,
  inPlay: (event: Event) => void,
  onStart?: () => void,
): void {
  const steps = [...start];
  // Keys and the pointer whose present press was let through, so their release must be too.
  const admitted = new Set<string>();
  let opensAt = splashMs;
  let started = false;

  function advance(press: Event): boolean {
    if (performance.now() < opensAt || (steps[0] && !matches(steps[0], press))) return false;
    const consumed = steps.shift() !== undefined;
    opensAt = performance.now();
    for (let step = steps[0]; step && "wait" in step; step = steps[0]) {
      opensAt += step.wait;
      steps.shift();
    }
    started = steps.length === 0;
    if (started) onStart?.();
    return consumed;
  }

  intercept((event) => {
    const source = event instanceof KeyboardEvent ? event.code : "pointer";
    if (PRESSES.includes(event.type) && !(event as KeyboardEvent).repeat) {
      if (!started && (advance(event) || (keepsMenuKeys && source.startsWith("Arrow")))) admitted.add(source);
      else admitted.delete(source);
    }
    if (admitted.has(source) && !isMove(event)) return;
    if (started || start.length === 0) inPlay(event);
    else if (!isMove(event)) swallow(event);
  });
}

function matches(step: Step, press: Event): boolean {
  if ("key" in step) return press instanceof KeyboardEvent && press.code === step.key;
  if (!("click" in step) || !(press instanceof PointerEvent) || press.button !== 0) return false;
  const area = document.querySelector(step.click)?.getBoundingClientRect();
  if (!area) return false;
  const [left, top, right, bottom] = step.box ?? [0, 0, 1, 1];
  const x = (press.clientX - area.x) / area.width;
  const y = (press.clientY - area.y) / area.height;
  return x >= left && x <= right && y >= top && y <= bottom;
}
