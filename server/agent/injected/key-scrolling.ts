import { listen, native } from "./native";

const SCROLLING_KEY = /^(Arrow\w+|Space|Page\w+|Home|End)$/;

let before: [x: number, y: number] | null = null;

/** Arrows, Space and the wheel scroll a page that does not stop them. That is no part of the game, so it is undone. */
export function watchKeyScrolling(): void {
  listen(window, ["keydown"], (event) => {
    before = SCROLLING_KEY.test((event as KeyboardEvent).code) ? (before ?? [scrollX, scrollY]) : null;
  });
  const turned = (): void => {
    before ??= [scrollX, scrollY];
  };
  // A listener that is not passive makes the browser wait for the page before it scrolls.
  native.addEventListener.call(window, "wheel", turned, { capture: true, passive: false });
  listen(window, ["pointerdown"], forgetScroll);
}

export function restoreScroll(): void {
  if (before && (scrollX !== before[0] || scrollY !== before[1])) native.scrollTo(...before);
}

export function forgetScroll(): void {
  before = null;
}
