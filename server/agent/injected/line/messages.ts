/** On every origin, the gateway answers this path itself: with our script, and with a socket for it. */
export const LINE_PATH = "/__playproof__/";

export interface LineSettings {
  locale: string;
  allowsServiceWorkers: boolean;
  holdsAnimations: boolean;
}

/** `name` is one of the page script's calls, or the line's own `placeOf` or `emptyStores`. */
export interface LineCall {
  id: number;
  name: string;
  args: unknown[];
}

export type LineMessage =
  | { type: "answer"; id: number; value?: unknown }
  | { type: "console"; level: "error" | "warning" | "info"; text: string }
  | { type: "exception"; text: string; stack: string }
  | { type: "refused"; source: "popup" | "download"; text: string };

export const TOP_FRAME = "top";
