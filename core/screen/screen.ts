import { type Box, centerOf, contains, type Point } from "./geometry";

export interface ScreenText {
  text: string;
  /** Null for text drawn into a texture: it exists, but it may not be showing. */
  box: Box | null;
  source: "dom" | "canvas" | "ocr";
}

/** Something in the DOM that can be clicked or typed into. */
export interface ScreenTarget {
  label: string;
  /** Words from its id, classes and picture's file name. */
  hint: string;
  box: Box;
  role: "button" | "link" | "field";
  /** Part of a cookie or privacy notice. */
  consent: boolean;
  /** By the browser's own drag and drop. */
  draggable?: boolean;
}

/** What a page shows at one moment, over all its frames, in viewport pixels. */
export interface Screen {
  title: string;
  texts: ScreenText[];
  targets: ScreenTarget[];
  /** Ads, purchases and links out. The pointer is never pressed in these. */
  forbidden: Box[];
  /** The visible part of the game's canvas, or of its container. */
  surface: Box;
  surfaceKind: "canvas" | "dom";
  /** Where to scroll the page to see the surface, if much of it is out of view. */
  scrollToSurface: Point | null;
  /** Kinds of input that the page has listeners for. */
  listens: { keys: boolean; presses: boolean; moves: boolean; wheel: boolean };
  scroll: Point;
  /** How far from the window's top the first button below its edge is. */
  buttonBelow: number | null;
  /** The addresses of frames large enough to hold a game. */
  embeds: string[];
  hasScripts: boolean;
  hasPasswordField: boolean;
  /** Keys go to a text field of the game's canvas. */
  isTyping: boolean;
  engine: string | null;
}

/** A canvas with no text on it that the page tells of: its words may be pixels. */
export function isWordless({ texts, surface, surfaceKind }: Screen): boolean {
  const hasWords = texts.some(
    ({ box, source }) => source !== "ocr" && box && contains(surface, centerOf(box)),
  );
  return surfaceKind === "canvas" && !hasWords;
}
