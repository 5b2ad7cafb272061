import { click, type Gesture, pressKey } from "../input/gesture";
import { areaOf, type Box, centerOf, contains, nearCenterOf } from "./geometry";
import type { Screen, ScreenTarget, ScreenText } from "./screen";
import {
  consentRank,
  hintsAtStart,
  type LabelMeaning,
  meaningOfLabel,
  plain,
  readPrompt,
} from "./vocabulary";

/** Something on the screen that says how to get further. */
export interface Cue {
  id: string;
  text: string;
  meaning: LabelMeaning | "consent";
  /** To be tried in order. */
  gestures: Gesture[];
  /** It is showing, in words, over the game: while it stays, play has not begun. */
  blocks: boolean;
  /** A button that lies over the game's canvas, as a dialog's does. */
  overlays?: boolean;
  /** Its words were read from pixels, and may be part of another label, or no label at all. */
  isUnsure?: boolean;
}

const ORDER: Cue["meaning"][] = ["consent", "start", "restart", "onward"];
const PROMPT_HOLD_FRAMES = 6;

function isOverGame(box: Box, { surface, surfaceKind }: Screen): boolean {
  const margin = surfaceKind === "canvas" ? 0 : 0.15;
  const y = surface.y + surface.height * margin;
  return contains({ ...surface, y, height: surface.height * (1 - 2 * margin) }, centerOf(box));
}

function isOnLink(box: Box, { targets }: Screen): boolean {
  return targets.some((target) => target.role === "link" && contains(target.box, centerOf(box)));
}

function consentCue({ targets, texts }: Screen): Cue[] {
  if (!texts.some(({ text }) => /cookies?\b|consent|privacy|personal data|クッキー/i.test(text))) return [];
  const [best] = targets
    .filter(
      ({ label, consent, role }) =>
        role !== "field" && consentRank(label) > (consent || !/^ok$/i.test(label) ? 0 : 1),
    )
    .sort((a, b) => consentRank(b.label) - consentRank(a.label));
  if (!best) return [];
  const gestures = [click(centerOf(best.box), best.label)];
  return [
    { id: `consent ${plain(best.label)}`, text: best.label, meaning: "consent", gestures, blocks: false },
  ];
}

function targetCue({ label, hint, box, role }: ScreenTarget, screen: Screen): Cue[] {
  const labelled = meaningOfLabel(label);
  const meaning = labelled ?? (label.length < 30 && hintsAtStart(hint) ? (label ? "onward" : "start") : null);
  // A link that says "Next" leads to another page of a site, not further into a game.
  if (!meaning || role === "field" || (role === "link" && meaning === "onward")) return [];
  const text = label || "Start button";
  const blocks = labelled === "start" && role === "button" && isOverGame(box, screen);
  return [
    {
      id: plain(label) || label || hint,
      text,
      meaning,
      gestures: [click(centerOf(box), text)],
      blocks,
      overlays: screen.surfaceKind === "canvas" && isOverGame(box, screen),
    },
  ];
}

function textCue({ text, box, source }: ScreenText, screen: Screen): Cue[] {
  const id = plain(text);
  const shows = box !== null && isOverGame(box, screen);
  const isUnsure = source === "ocr";
  const prompt = readPrompt(text);
  if (prompt) {
    const places = [...(box && shows ? [box] : []), screen.surface];
    const gestures = [
      ...prompt.keys.map((key) => pressKey(key, PROMPT_HOLD_FRAMES)),
      ...(prompt.click ? places.map((place) => click(nearCenterOf(place))) : []),
    ];
    return [
      { id, text, meaning: prompt.meaning, gestures, blocks: shows && prompt.meaning === "start", isUnsure },
    ];
  }
  const meaning = id.length > 1 ? meaningOfLabel(text) : null;
  if (!meaning || !box || (meaning === "onward" && (source === "dom" || isOnLink(box, screen)))) return [];
  // A menu drawn on a canvas may be worked by keys, with this entry already chosen.
  const keys = source === "dom" || meaning === "onward" ? [] : ["Enter", "Space"];
  const gestures = [click(centerOf(box), text), ...keys.map((key) => pressKey(key, PROMPT_HOLD_FRAMES))];
  return [
    { id, text, meaning, gestures, blocks: shows && meaning === "start" && source !== "dom", isUnsure },
  ];
}

/** The screen's cues, in the order to follow them. */
export function findCues(screen: Screen): Cue[] {
  const cues = [
    ...consentCue(screen),
    ...screen.targets
      .toSorted((a, b) => areaOf(a.box) - areaOf(b.box))
      .flatMap((target) => targetCue(target, screen)),
    ...screen.texts.flatMap((text) => textCue(text, screen)),
  ];
  return cues
    .filter((cue, index) => cues.findIndex(({ id }) => id === cue.id) === index)
    .sort(
      (a, b) => ORDER.indexOf(a.meaning) - ORDER.indexOf(b.meaning) || Number(b.blocks) - Number(a.blocks),
    );
}
