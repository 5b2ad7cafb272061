import { listen, native, onNavigation } from "./native";
import { patch, patchProperty } from "./patch";
import { deleteOpenedDatabases } from "./storage/watch";

const MAX_NOTES = 20;
const MAX_LENGTH = 300;

export const dialogs: string[] = [];
export const exits: string[] = [];

function note(notes: string[], text: unknown): void {
  if (notes.push(String(text ?? "").slice(0, MAX_LENGTH)) > MAX_NOTES) notes.shift();
}

/** Dialogs are accepted at once, so that they neither block the page nor depend on the real clock. */
function answerDialogs(): void {
  window.alert = (message?: unknown): void => note(dialogs, message);
  window.confirm = (message?: string): boolean => {
    note(dialogs, message);
    return !/\b(buy|purchase|pay|subscribe)\b/i.test(message ?? "");
  };
  window.prompt = (message?: string, suggestion?: string): string => {
    note(dialogs, message);
    return suggestion || "Player";
  };
  window.print = (): void => undefined;
}

let takesSteps = false;

export function setTakingSteps(isTaking: boolean): void {
  takesSteps = isTaking;
}

export function isTakingSteps(): boolean {
  return takesSteps;
}

/** A link drawn on a canvas cannot be seen before it is clicked, so the way out is closed here. */
function refuseExits(): void {
  window.open = (url?: string | URL): null => {
    note(exits, url);
    return null;
  };
  onNavigation((event) => {
    const { url } = event.destination;
    if (takesSteps || !navigator.userActivation.hasBeenActive || new URL(url).origin === location.origin)
      return;
    event.preventDefault();
    note(exits, url);
  });
}

/** A headless browser has no pointer to lock. The game is told that it has; `movementX` works anyway. */
function grantPointerLock(isDenied: boolean): void {
  // The browser's own refusal, with its message, is then the real thing.
  if (isDenied && window !== window.top) return;
  let locked: Element | null = null;
  const lock = (element: Element | null): Promise<void> => {
    const granted = navigator.userActivation.hasBeenActive;
    if (granted) locked = element;
    setTimeout(() => document.dispatchEvent(new Event(granted ? "pointerlockchange" : "pointerlockerror")));
    return native.Promise.resolve();
  };
  patch(
    Element.prototype,
    "requestPointerLock",
    () =>
      function (this: Element): Promise<void> {
        return lock(this);
      },
  );
  patch(Document.prototype, "exitPointerLock", () => (): void => void lock(null));
  patchProperty(Document.prototype, "pointerLockElement", { get: () => locked });
}

export function containPage(deniesPointerLock: boolean): void {
  answerDialogs();
  refuseExits();
  grantPointerLock(deniesPointerLock);
}

let leaving = false;

/** Registered before the game's own listeners, so that it can keep them from saving on the way out. */
export function guardUnload(): void {
  listen(window, ["beforeunload", "pagehide", "unload", "visibilitychange"], (event) => {
    if (leaving) event.stopImmediatePropagation();
  });
}

export function forgetStorage(): void {
  leaving = true;
  try {
    localStorage.clear();
    sessionStorage.clear();
    deleteOpenedDatabases();
  } catch {
    // A frame that may not use storage has none to forget.
  }
  window.name = "";
}
