import { leap } from "./clock";
import { after, patch, patchProperty } from "./patch";

let isAway = false;
let isWatching = false;
const suspended = new Set<AudioContext>();

function watch(): void {
  isWatching = true;
  patchProperty(Document.prototype, "hidden", { get: () => isAway });
  patchProperty(Document.prototype, "visibilityState", { get: () => (isAway ? "hidden" : "visible") });
  patch(Document.prototype, "hasFocus", () => (): boolean => !isAway);
  after<AudioContext>(AudioContext.prototype, ["suspend"], (context) => isAway && suspended.add(context));
  after<AudioContext>(AudioContext.prototype, ["resume"], (context) => suspended.delete(context));
}

/** Acts out a switch to another app, which a headless browser has none of. The page is frozen meanwhile, as on a phone. */
export function setAway(away: boolean, passedMs: number): void {
  if (!isWatching) watch();
  leap(passedMs);
  isAway = away;
  const focused = document.activeElement === document.body ? null : document.activeElement;
  const tellFocus = (): void => {
    for (const target of [focused, window]) target?.dispatchEvent(new FocusEvent(away ? "blur" : "focus"));
  };
  if (away) tellFocus();
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  if (!away) tellFocus();
}

export function isLeftSilent(): boolean {
  return suspended.size > 0;
}
