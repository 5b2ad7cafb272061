import { areaOf, type Box, centerOf, contains } from "@/core/screen/geometry";
import type { ScreenText } from "@/core/screen/screen";
import type { FrameScreen } from "./api";
import { canvasTexts } from "./canvas-text";
import { boxOf, hasOwnText, inViewport, isRendered, queryAll, shownText, topmostAt, visibleBox } from "./dom";
import { detectEngine } from "./engine";
import { listenedInput } from "./listeners";
import { ADS, FIELDS, findTargets, firstButtonBelow } from "./targets";

const MAX_TEXTS = 200;
const MAX_LENGTH = 300;
/** A share of the viewport that banner ads do not reach. */
const MIN_EMBED = 0.25;
const CONTAINERS = ["game", "board", "stage", "grid", "playfield"]
  .flatMap((word) => [`[id*=${word} i]`, `[class*=${word} i]`])
  .join(",");

function isCovered(element: Element, box: Box): boolean {
  const top = topmostAt(element, box);
  if (!top || top.contains(element) || element.contains(top)) return false;
  if (getComputedStyle(element).pointerEvents === "none") return false;
  const { backgroundColor, backgroundImage } = getComputedStyle(top);
  return top instanceof HTMLCanvasElement || backgroundImage !== "none" || !/, 0\)$/.test(backgroundColor);
}

/** Each line of text in view. A sentence split over inline elements, as around `<kbd>`, stays whole. */
function domTexts(elements: Element[]): ScreenText[] {
  const texts: ScreenText[] = [];
  for (const element of elements) {
    if (texts.length >= MAX_TEXTS) break;
    if (!(hasOwnText(element) && visibleBox(element))) continue;
    const range = document.createRange();
    range.selectNodeContents(element);
    const box = inViewport(boxOf(range));
    if (areaOf(box) === 0 || isCovered(element, box)) continue;
    const whole = shownText(element).slice(0, 10 * MAX_LENGTH);
    for (const line of whole.split("\n")) {
      const text = line.replace(/\s+/g, " ").trim().slice(0, MAX_LENGTH);
      if (text) texts.push({ text, box, source: "dom" });
    }
  }
  return texts;
}

/** Words that a style sheet writes, as "Game over" often is. They have no box but their element's. */
function styledTexts(elements: Element[]): ScreenText[] {
  const textsOf = (element: Element, part: string): ScreenText[] => {
    const style = getComputedStyle(element, part);
    const text = /^"([^"]*)"$/.exec(style.content)?.[1]?.trim() ?? "";
    // Icon fonts and marks have no word.
    if (!/\p{L}{2}/u.test(text)) return [];
    const isHidden =
      style.display === "none" ||
      style.visibility !== "visible" ||
      style.opacity === "0" ||
      style.transform.startsWith("matrix(0, 0,");
    const box = !isHidden && visibleBox(element);
    return box && !isCovered(element, box) ? [{ text: text.slice(0, MAX_LENGTH), box, source: "dom" }] : [];
  };
  return elements
    .flatMap((element) => [...textsOf(element, "::before"), ...textsOf(element, "::after")])
    .slice(0, MAX_TEXTS);
}

function largest(boxes: Box[]): Box | null {
  return boxes.reduce<Box | null>(
    (best, box) => (areaOf(box) > (best ? areaOf(best) : 0) ? box : best),
    null,
  );
}

function renderedBoxes(selector: string): Box[] {
  return queryAll(selector).filter(isRendered).map(boxOf);
}

/** Of several large canvases, one that fills the window is a backdrop to the others. */
function gameCanvas(): Box | null {
  const window = innerWidth * innerHeight;
  const boxes = renderedBoxes("canvas").filter((box) => box.x + box.width > 0 && box.x < innerWidth);
  return (
    largest(boxes.filter((box) => areaOf(box) > 0.2 * window && areaOf(box) < 0.9 * window)) ?? largest(boxes)
  );
}

function embeds(): string[] {
  return queryAll("iframe[src]")
    .filter((frame) => isRendered(frame) && areaOf(boxOf(frame)) >= MIN_EMBED * innerWidth * innerHeight)
    .filter((frame) => !frame.closest(ADS))
    .map((frame) => (frame as HTMLIFrameElement).src.replace(/#.*/, ""));
}

/** Engines take text through a field that is hidden, or laid over the canvas. One beside it is the page's own. */
function isTyping(canvas: Box | null): boolean {
  const field = document.activeElement;
  if (!canvas || !field?.matches(FIELDS)) return false;
  const box = visibleBox(field);
  return !box || contains(canvas, centerOf(box));
}

export function readScreen(): FrameScreen {
  const canvas = gameCanvas();
  const elements = queryAll(":not(head,head *,script,style,noscript,canvas *)");
  return {
    title: document.title.slice(0, MAX_LENGTH),
    texts: [...domTexts(elements), ...styledTexts(elements), ...canvasTexts()],
    ...findTargets(elements),
    canvas,
    isTyping: isTyping(canvas),
    container: largest(renderedBoxes(`:is(${CONTAINERS}):not(html,body)`)),
    scroll: { x: scrollX, y: scrollY },
    listens: listenedInput(elements),
    buttonBelow: firstButtonBelow(elements),
    embeds: embeds(),
    hasScripts: document.scripts.length > 0,
    hasPasswordField: queryAll("input[type=password]").some(visibleBox),
    engine: detectEngine(),
  };
}

export function locate(selector: string): Box[] {
  return queryAll(selector).flatMap((element) => visibleBox(element) ?? []);
}

export function linkedOrigins(): string[] {
  const origins = queryAll("a[href],area[href]").map((link) => (link as HTMLAnchorElement).origin);
  return [...new Set(origins)].filter((origin) => /^https?:/.test(origin)).slice(0, MAX_TEXTS);
}
