import { activity } from "./activity";
import type { Pulse } from "./api";
import { listensForKeys } from "./listeners";
import { listen, native } from "./native";
import { after } from "./patch";

const PRESSES = ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "touchstart", "touchend"];

let reachedAt: number | null = null;
let wasPressed = false;
let hadKey = false;

function noteReached({ isTrusted }: Event): void {
  if (isTrusted) reachedAt = activity.frame;
}

/**
 * Notes when a press gets to one of the game's own listeners. Ours stands right behind the first of the
 * game's, so whatever keeps an event from those keeps it from ours.
 */
export function trackHearing(): void {
  listen(window, ["keydown"], () => {
    hadKey = true;
  });
  listen(window, PRESSES, (event) => {
    wasPressed = true;
    for (const target of event.composedPath().filter((each) => Reflect.get(each, `on${event.type}`)))
      native.addEventListener.call(target, event.type, noteReached, { once: true, passive: true });
  });
  after<EventTarget | undefined>(EventTarget.prototype, ["addEventListener"], (target, [type, , options]) => {
    const capture = options === true || options?.capture === true;
    if (PRESSES.includes(type))
      native.addEventListener.call(target ?? window, type, noteReached, { capture, passive: true });
  });
}

export function hearing(): Pick<Pulse, "pressHeardAgo" | "lacksFocus"> {
  return {
    pressHeardAgo: reachedAt === null ? null : activity.frame - reachedAt,
    lacksFocus: window !== window.top && wasPressed && !hadKey && listensForKeys(),
  };
}
