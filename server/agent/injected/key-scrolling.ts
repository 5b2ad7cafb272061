import type { Signs } from "./api";
import { listen, native } from "./native";

const SCROLLING_KEY = /^(Arrow\w+|Space|Page\w+|Home|End)$/;

let before: [x: number, y: number] | null = null;
let lastKey: string | null = null;
const scrollingKeys = new Set<string>();

/** Arrows, Space and the wheel scroll a page that does not stop them. That is no part of the game, so it is undone. */
export function watchKeyScrolling(): void {
  listen(window, ["keydown"], (event) => {
    lastKey = (event as KeyboardEvent).code;
    before = SCROLLING_KEY.test(lastKey) ? (before ?? [scrollX, scrollY]) : null;
  });
  const turned = (): void => {
    lastKey = null;
    before ??= [scrollX, scrollY];
  };
  // A listener that is not passive makes the browser wait for the page before it scrolls.
  native.addEventListener.call(window, "wheel", turned, { capture: true, passive: false });
  listen(window, ["pointerdown"], forgetScroll);
}

export function keyScrolling(): Pick<Signs, "scrollingKeys" | "scrollRoom"> {
  const height = document.scrollingElement?.scrollHeight ?? 0;
  return { scrollingKeys: [...scrollingKeys], scrollRoom: Math.max(0, height - innerHeight - scrollY) };
}

export function restoreScroll(): void {
  if (before && lastKey && scrollY > before[1]) scrollingKeys.add(lastKey);
  if (before && (scrollX !== before[0] || scrollY !== before[1])) native.scrollTo(...before);
}

export function forgetScroll(): void {
  before = null;
}
