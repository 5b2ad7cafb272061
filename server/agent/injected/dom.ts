import { type Box, centerOf, intersect } from "@/core/screen/geometry";
import { after } from "./patch";

/** Reading a page stops at this many elements, so its cost is bounded. */
const MAX_ELEMENTS = 6000;

const shadowRoots: ShadowRoot[] = [];
const rootsByHost = new WeakMap<Element, ShadowRoot>();

/** Notes shadow roots as they are made, which reaches closed ones too. */
export function trackShadowRoots(): void {
  after<Element, ShadowRoot>(Element.prototype, ["attachShadow"], (host, _, root) => {
    rootsByHost.set(host, root);
    if (shadowRoots.length < MAX_ELEMENTS) shadowRoots.push(root);
  });
}

export function shadowRootOf(element: Element): ShadowRoot | null {
  return element.shadowRoot ?? rootsByHost.get(element) ?? null;
}

export function hasOwnText(element: Element): boolean {
  return [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim());
}

export function liveShadowRoots(): ShadowRoot[] {
  return shadowRoots.filter((root) => root.host.isConnected);
}

export function queryAll<Found extends Element = Element>(selector: string): Found[] {
  const found: Found[] = [];
  for (const root of [document, ...liveShadowRoots()]) {
    for (const element of root.querySelectorAll<Found>(selector)) {
      if (found.push(element) >= MAX_ELEMENTS) return found;
    }
  }
  return found;
}

export function boxOf(element: Element | Range): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

export function inViewport(box: Box): Box {
  return intersect(box, { x: 0, y: 0, width: innerWidth, height: innerHeight });
}

export function isRendered(element: Element): boolean {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/** The part of the element that is in view; null if there is none. */
export function visibleBox(element: Element): Box | null {
  const box = inViewport(boxOf(element));
  return box.width >= 2 && box.height >= 2 && isRendered(element) ? box : null;
}

/** What a click at the middle of the box would land on, seen from the element's own tree. */
export function topmostAt(element: Element, box: Box): Element | null {
  const { x, y } = centerOf(box);
  return (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
}

/** The text as a player sees it: without hidden parts, and with its line breaks. */
export function shownText(element: Element): string {
  // biome-ignore lint/performance/useDomNodeTextContent: textContent would include hidden text
  return (element instanceof HTMLElement ? element.innerText : element.textContent) ?? "";
}
