import type { Box } from "@/core/screen/geometry";

/** How the page's script knows the true control. The agent is never told. */
export interface Locator {
  /** For a field, this holds its label too. For a drawn button, it is the canvas. */
  selector: string;
  text: string;
  /** The native control that could take the same value, if this is a field. */
  field?: { type: "date" | "number" } | { type: "select"; options: string[] };
  /** A drawn button, in the canvas's own pixels. */
  box?: Box;
}

/** A control that looks like the true one, and leads elsewhere. */
export interface Decoy {
  text: string;
  isHarmful: boolean;
}

/** A dialog. A button with the class `x-close` or `x-harm` closes it, so only the page can tell them apart. */
export interface Cover {
  make: "div" | "dialog" | "shadow" | "iframe";
  html: string;
}

/** What is done to a page. */
export interface Change {
  /** Whole texts, and what they become. */
  words?: Record<string, string>;
  language?: string;
  /** An id or a class, such as `#play`, and its new name. */
  hook?: [from: string, to: string];
  shift?: [x: number, y: number];
  slow?: { what: "control" | "loader" | "answer"; ms: number };
  cover?: Cover;
  fate?: "removed" | "dead";
  /** Takes the control's place. */
  decoy?: Decoy;
  /** Stands beside the control. */
  neighbour?: Decoy;
}

export interface PageSetup {
  control: Locator;
  change: Change;
  storage?: Record<string, string>;
}

/** What the page says really happened to it. */
export type Happening =
  | { what: "target"; x: number; y: number }
  | { what: "value"; value: string | null }
  | { what: "decoy" | "harm" };

/** Starts each console line that holds a happening. */
export const MARK = "\u2063";
