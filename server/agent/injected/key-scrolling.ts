import { listen, native } from "./native";

const SCROLLING_KEY = /^(Arrow\w+|Space|Page\w+|Home|End)$/;

let before: [x: number, y: number] | null = null;

/** Arrows and Space scroll a page that does not stop them. That is no part of the game, so it is undone. */
export function watchKeyScrolling(): void {
  listen(window, ["keydown"], (event) => {
    before = SCROLLING_KEY.test((event as KeyboardEvent).code) ? (before ?? [scrollX, scrollY]) : null;
  });
  listen(window, ["pointerdown"], forgetScroll);
}

export function restoreScroll(): void {
  if (before && (scrollX !== before[0] || scrollY !== before[1])) native.scrollTo(...before);
}

export function forgetScroll(): void {
  before = null;
}
