import { click, type Gesture, pressKey } from "../input/gesture";
import { type Cue, findCues } from "../screen/cues";
import { centerOf, contains } from "../screen/geometry";
import type { Screen } from "../screen/screen";
import { keysFor, plain, readPrompt, saysGameOver, saysLoading, saysPaused } from "../screen/vocabulary";
import { shapeOf } from "./tour-evidence";

const LEVEL = /\b(?:level|stage|wave|world|floor|round) (\d+)\b/;
const LEVEL_WON = /\b(level|stage|wave) (\d+ )?(complete|clear)/;
const BAD_VALUE = /(?<!\p{L})(NaN|undefined)(?![\p{L}\d]{3})/gu;
const STATUS_LINE = /\b(scored?|best|record|points|time|level|lives|health|hp|gold|coins|money|ammo)\W*#/i;
const PAUSING = /\bpause\b/;
const RESTARTING = /\b(restart|(?:start )?(?:a )?new game)\b/;
const RESUMING = /\b(resume|unpause|continue)\b/;
const MAX_LABEL_LENGTH = 30;

/** What a screen says about the state of play. */
export interface Reading {
  isPaused: boolean;
  isOver: boolean;
  loader: string | null;
  /** The ways on that have appeared since play began. */
  cues: Cue[];
  level: number | null;
}

/** `furniture` holds the shapes of the lines that show during play, and so announce nothing. */
export function readState(screen: Screen, furniture: ReadonlySet<string>): Reading {
  const isNews = (text: string): boolean => !furniture.has(shapeOf(text));
  const news = screen.texts.map(({ text }) => text).filter(isNews);
  const shown = screen.texts.flatMap(({ text, box }) => (box ? [text] : []));
  const loader = shown.filter(isNews).find(saysLoading) ?? null;
  const levels = shown.flatMap((text) => LEVEL.exec(plain(text))?.[1] ?? []).map(Number);
  return {
    isPaused: news.some(saysPaused),
    isOver: news.some((text) => saysGameOver(text) && !LEVEL_WON.test(plain(text))),
    loader,
    cues: findCues(screen).filter(({ text }) => isNews(text)),
    // A list of levels to choose from names several.
    level: loader === null && new Set(levels).size === 1 ? (levels[0] ?? null) : null,
  };
}

/** The screen has words that play has not shown, as an ending in the game's own words does. */
export function hasNewWords({ texts }: Screen, furniture: ReadonlySet<string>): boolean {
  return texts.some(({ text }) => /\p{L}/u.test(text) && !furniture.has(shapeOf(text)));
}

/** Whether the game has surely offered this way on. A bare "Try again" may only be advice. */
export function isOffer({ text, isUnsure }: Cue, { targets, texts }: Screen): boolean {
  const isPrompt = readPrompt(text) !== null && texts.some((line) => line.box && line.text === text);
  return !isUnsure && (isPrompt || targets.some(({ label, role }) => role === "button" && label === text));
}

/** A line of the game that shows a programming value where a number belongs. `shapes` are those of its earlier lines. */
export function badValueIn({ texts, targets, surface }: Screen, shapes: ReadonlySet<string>): string | null {
  const line = texts.find(({ text, box, source }) => {
    // A quiz about programming has such words on its buttons.
    if (!box || source === "ocr" || targets.some(({ label }) => label === text)) return false;
    if (text.includes("[object Object]")) return contains(surface, centerOf(box));
    const shape = shapeOf(text.replace(BAD_VALUE, "0"));
    return shape !== shapeOf(text) && (shapes.has(shape) || STATUS_LINE.test(shape));
  });
  return line?.text ?? null;
}

function waysTo(purpose: RegExp, { texts, targets }: Screen, otherLines: string[] = []): Gesture[] {
  const keys = [...texts.map(({ text }) => text), ...otherLines].flatMap((line) => keysFor(purpose, line));
  const buttons = targets.filter(
    ({ label, hint, role }) =>
      role === "button" && label.length < MAX_LABEL_LENGTH && purpose.test(plain(`${label} ${hint}`)),
  );
  return [
    ...[...new Set(keys)].map((key) => pressKey(key, 5)),
    ...buttons.map(({ box, label }) => click(centerOf(box), label || undefined)),
  ];
}

/** The keys and buttons that the game names for pausing, here or on its first screen. */
export function waysToPause(screen: Screen, firstLines: string[]): Gesture[] {
  return waysTo(PAUSING, screen, firstLines);
}

export function waysToResume(screen: Screen): Gesture[] {
  return waysTo(RESUMING, screen);
}

/** A first screen's Space or Enter is for that screen, and means something else during play. */
export function waysToRestart(screen: Screen, firstLines: string[]): Gesture[] {
  const lines = firstLines.filter(
    (line) => !keysFor(RESTARTING, line).some((key) => /^(Space|Enter)$/.test(key)),
  );
  return waysTo(RESTARTING, screen, lines);
}
