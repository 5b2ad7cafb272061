import type { Screen } from "@/core/screen/screen";
import { noteListener } from "./animations";
import { after } from "./patch";

const KEYS = ["keydown", "keyup", "keypress", "input", "submit"];
const DRAGS = ["dragstart"];
const PRESSES = [
  ...DRAGS,
  "click",
  "mousedown",
  "mouseup",
  "pointerdown",
  "pointerup",
  "touchstart",
  "touchend",
];
const MOVES = ["mousemove", "pointermove", "touchmove"];
const WHEEL = ["wheel", "mousewheel"];

const heard = new Set<string>();
const pressable = new WeakSet<EventTarget>();
const draggable = new WeakSet<EventTarget>();

export function trackListeners(): void {
  after<EventTarget | undefined>(EventTarget.prototype, ["addEventListener"], (target, [name]) => {
    const type = String(name);
    heard.add(type);
    noteListener(type);
    if (target && PRESSES.includes(type)) pressable.add(target);
    if (target && DRAGS.includes(type)) draggable.add(target);
  });
}

function hasHandler(target: EventTarget, types: string[]): boolean {
  return types.some((type) => Boolean((target as unknown as Record<string, unknown>)[`on${type}`]));
}

export function listensForPress(element: Element): boolean {
  return pressable.has(element) || hasHandler(element, PRESSES);
}

/** Every picture and link can be dragged, which says nothing unless the page asks for it. */
export function isDraggable(element: Element): boolean {
  return element.matches("[draggable=true]") || draggable.has(element) || hasHandler(element, DRAGS);
}

export function listenedInput(elements: Element[]): Screen["listens"] {
  const targets = [window, document, ...elements];
  const listens = (types: string[]): boolean =>
    types.some((type) => heard.has(type)) || targets.some((target) => hasHandler(target, types));
  return { keys: listens(KEYS), presses: listens(PRESSES), moves: listens(MOVES), wheel: listens(WHEEL) };
}

export function listensForKeys(): boolean {
  return listenedInput(document.body ? [document.body] : []).keys;
}
