import { drawnNode, type Snapshot, type SnapshotNode } from "@/core/engine/snapshot";
import { areaOf, type Box, centerOf, contains, intersect } from "@/core/screen/geometry";
import { canvasTexts } from "../canvas-text";
import { boxOf, hasOwnText, shownText, topmostAt } from "../dom";
import { fieldStateOf } from "./field-state";
import { hintsOf, isStandIn, labelsOf, tidied } from "./labels";
import { ancestorsOf, childrenOf, refOf } from "./refs";
import { FIELD_ROLES, FIELDS, LEAF_ROLES, roleOf } from "./roles";

const MAX_VISITED = 20_000;
const MAX_NODES = 1200;
const MAX_DEPTH = 200;
const MAX_DATASET = 12;
const MIN_COVER_ALPHA = 0.3;
const SKIPPED = "head,script,style,noscript,template,datalist,select *,svg *,canvas *";
const POPUPS =
  "dialog,[popover],[aria-modal=true],[role=dialog],[role=alertdialog],[role=menu],[role=listbox]";
const ATTRIBUTES =
  /^(id|class|name|type|href|title|placeholder|min|max|step|datetime|aria-(modal|haspopup|expanded|selected|pressed|controls|label|value\w+))$/;

/** What an element takes over from those around it. */
interface Surroundings {
  path: number[];
  clip: Box;
  popup: string | null;
  disabled: boolean;
  inLeaf: boolean;
}

interface Found extends Surroundings {
  element: Element;
  role: string;
  box: Box;
  rendered: boolean;
  scroll?: SnapshotNode["scroll"];
}

function scrollOf(element: Element, style: CSSStyleDeclaration): SnapshotNode["scroll"] {
  const isPage = element === document.documentElement;
  const box = (isPage && document.scrollingElement) || element;
  const max = box.scrollHeight - box.clientHeight;
  // A virtual list hides its overflow, and moves it on wheel events.
  const scrolls =
    isPage ||
    /auto|scroll/.test(style.overflowY) ||
    (style.overflowY === "hidden" && max > box.clientHeight && box.clientHeight > 80);
  return scrolls && max > 4 ? { top: box.scrollTop, max } : undefined;
}

function walk(selector: string | null): Found[] {
  const viewport: Box = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const found: Found[] = [];
  let visited = 0;
  const visit = (element: Element, around: Surroundings): void => {
    if (++visited > MAX_VISITED || around.path.length > MAX_DEPTH || element.matches(SKIPPED)) return;
    const rendered = element.checkVisibility();
    const style = rendered ? getComputedStyle(element) : null;
    const box = element === document.documentElement ? viewport : boxOf(element);
    const role = roleOf(element, rendered);
    const scroll = style ? scrollOf(element, style) : undefined;
    const own: Surroundings = {
      ...around,
      clip: style?.position === "fixed" ? viewport : around.clip,
      popup: element.matches(POPUPS) ? refOf(element) : around.popup,
      disabled: around.disabled || element.matches(":disabled,[aria-disabled=true]"),
    };
    const isWanted = scroll || (selector !== null && element.matches(selector));
    if (isWanted || (role && !(around.inLeaf && /^(text|clickable)$/.test(role) && !hasOwnText(element))))
      found.push({ ...own, element, role: role ?? "generic", box, rendered, scroll });
    const clips = style && style.overflowY !== "visible" && !element.matches("html,body");
    const inner = {
      ...own,
      clip: clips ? intersect(own.clip, box) : own.clip,
      inLeaf: around.inLeaf || LEAF_ROLES.test(role ?? ""),
    };
    for (const [index, child] of childrenOf(element).entries())
      visit(child, { ...inner, path: [...around.path, index] });
  };
  visit(document.documentElement, { path: [], clip: viewport, popup: null, disabled: false, inLeaf: false });
  return found;
}

/** A library's own trimmings often lie over its input. They are part of the same small box. */
function isPartOf(element: Element, top: Element): boolean {
  const shared = ancestorsOf(element, 4).find((ancestor) => ancestor.contains(top));
  const isLabel = top.closest("label")?.control === element;
  return (
    element.contains(top) ||
    top.contains(element) ||
    isLabel ||
    (shared !== undefined &&
      boxOf(shared).height <= Math.max(80, 1.5 * boxOf(element).height) &&
      element.matches(FIELDS))
  );
}

/** The body's other words have nodes of their own. */
function textOf(element: Element): string {
  const own = [...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE);
  return element.matches("body") ? own.map(({ nodeValue }) => nodeValue).join(" ") : shownText(element);
}

function describe(
  { element, role, box: ownBox, rendered, scroll, path, clip, popup, disabled }: Found,
  selector: string | null,
): SnapshotNode {
  const isField = FIELD_ROLES.test(role) || (role === "button" && element.matches("[aria-haspopup]"));
  const isInput = element.matches(FIELDS);
  const field = isField && rendered ? fieldStateOf(element) : undefined;
  const box = field && Math.min(ownBox.width, ownBox.height) < 6 ? field.frame : ownBox;
  const showing = (isInput ? (element.parentElement ?? element) : element).checkVisibility({
    opacityProperty: true,
    visibilityProperty: true,
  });
  const visible =
    rendered &&
    (isInput ? !isStandIn(element) : box.width > 1 && box.height > 1) &&
    (showing || element.matches("html"));
  const part = intersect(box, clip);
  const top =
    visible && areaOf(intersect(box, { x: 0, y: 0, width: innerWidth, height: innerHeight })) > 0
      ? topmostAt(element, areaOf(part) > 0 ? part : box)
      : null;
  const inViewport =
    visible &&
    (contains(clip, centerOf(box)) ||
      areaOf(part) > areaOf(clip) / 2 ||
      (areaOf(part) === 0 && top !== null && element.contains(top)));
  const isContainer =
    /^(generic|group|radiogroup|listbox|dialog|alertdialog|grid|menu)$/.test(role) &&
    !(selector && element.matches(selector));
  const labels =
    role === "text" && !element.matches("img")
      ? []
      : isContainer && !isField
        ? []
        : labelsOf(element, isField);
  const { control } = element as HTMLLabelElement;
  return {
    ref: refOf(element),
    path,
    tag: element.localName,
    aria_role: role,
    bbox: box,
    visible,
    in_viewport: inViewport,
    covered: inViewport && top !== null && !element.matches("html") && !isPartOf(element, top),
    text: isContainer || element.matches("select,textarea") ? "" : tidied(textOf(element)),
    labels,
    hints: hintsOf(
      element,
      isField,
      element.matches("[aria-label],[aria-labelledby]")
        ? labels.length > 0 && labels[0] !== field?.value
        : Boolean((element as HTMLInputElement).labels?.length),
    ),
    label_for: element.matches("label") && control ? refOf(control) : null,
    dataset: Object.fromEntries(
      Object.entries((element as HTMLElement).dataset ?? {})
        .slice(0, MAX_DATASET)
        .map(([name, value]) => [name, tidied(value)]),
    ),
    attributes: Object.fromEntries(
      [...element.attributes]
        .filter(({ name }) => ATTRIBUTES.test(name))
        .map(({ name, value }) => [name, tidied(value)]),
    ),
    popup,
    disabled,
    ...(selector !== null && { matches: element.matches(selector) }),
    ...(field && { field }),
    ...(scroll && { scroll }),
  };
}

/** A clear layer over a canvas may be how the game hears clicks. One with a colour of its own hides the game. */
function isPaintedOverCanvas(top: Element): boolean {
  return [top, ...ancestorsOf(top)].some((element) => {
    const alpha = /^rgba\(.*, ([\d.]+)\)$/.exec(getComputedStyle(element).backgroundColor)?.[1] ?? 1;
    return (
      Number(alpha) > MIN_COVER_ALPHA &&
      !element.matches("html,body") &&
      !element.shadowRoot &&
      !element.querySelector("canvas")
    );
  });
}

function drawnNodes(): SnapshotNode[] {
  return canvasTexts().flatMap(({ text, box }, index) => {
    const top = box && document.elementFromPoint(centerOf(box).x, centerOf(box).y);
    const cover = top && !top.matches("canvas") && (top.closest(POPUPS) || isPaintedOverCanvas(top));
    return box
      ? [{ ...drawnNode("canvas", text, box, index), in_viewport: top !== null, covered: Boolean(cover) }]
      : [];
  });
}

/** This frame's part of a snapshot, in its own pixels. */
export function takeSnapshot(selector: string | null): Snapshot | "not a selector" {
  try {
    document.documentElement.matches(selector ?? "*");
  } catch {
    return "not a selector";
  }
  const found = walk(selector);
  const worth = ({ element, role, box, clip, rendered, scroll }: Found): number =>
    4 * Number(Boolean(scroll) || (selector !== null && element.matches(selector))) +
    2 * Number(rendered && areaOf(intersect(box, clip)) > 0) +
    Number(rendered && role !== "text") +
    Number(rendered) / 2;
  const kept =
    found.length > MAX_NODES
      ? new Set(
          found
            .map((one) => [one, worth(one)] as const)
            .sort((a, b) => b[1] - a[1])
            .slice(0, MAX_NODES)
            .map(([one]) => one),
        )
      : null;
  const nodes = found.filter((one) => kept?.has(one) ?? true).map((one) => describe(one, selector));
  return { url: location.href, nodes: [...nodes, ...drawnNodes()] };
}
