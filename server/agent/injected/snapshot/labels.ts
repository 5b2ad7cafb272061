import { computeAccessibleName } from "dom-accessibility-api";
import { spacedName } from "@/core/engine/text-match";
import { boxOf, shownText } from "../dom";
import { ancestorsOf } from "./refs";
import { FIELDS } from "./roles";

const MAX_LENGTH = 200;
const MAX_NEARBY_LENGTH = 60;
const NEARBY_LEVELS = 6;

export function tidied(text: string | null | undefined): string {
  return (text ?? "")
    .slice(0, 4 * MAX_LENGTH)
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, MAX_LENGTH);
}

function distinct(texts: (string | null | undefined)[]): string[] {
  return [...new Set(texts.map(tidied))].filter(Boolean);
}

/** Libraries hide a native field, and draw their own beside it. */
export function isStandIn(field: Element): boolean {
  const { width, height } = boxOf(field);
  if (field.matches("[type=range],[type=checkbox],[type=radio],input[role=combobox]:not([aria-hidden=true])"))
    return (
      !(field.checkVisibility() || field.matches("[type]")) ||
      !field.parentElement?.checkVisibility({ visibilityProperty: true })
    );
  return (
    field.matches("[aria-hidden=true]") ||
    height < 2 ||
    width < 1 ||
    !field.checkVisibility({ visibilityProperty: true })
  );
}

function labelText(label: Element): string {
  if (!label.querySelector(FIELDS)) return shownText(label);
  const copy = label.cloneNode(true) as Element;
  for (const inner of copy.querySelectorAll(`${FIELDS},button,output`)) inner.remove();
  return copy.textContent ?? "";
}

function labelElements(element: Element): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const named = (element.getAttribute("aria-labelledby") ?? "")
    .split(/\s+/)
    .flatMap((id) => root.getElementById(id) ?? []);
  return [
    ...((element as HTMLInputElement).labels ?? []),
    ...named.filter((label) => !element.contains(label)),
  ];
}

export function labelsOf(element: Element, isField: boolean): string[] {
  const text = tidied(shownText(element));
  const own = isField ? labelElements(element).map(labelText) : [];
  if (own.length > 0) return distinct([...own, element.getAttribute("aria-label")]);
  if (text && !element.matches("[aria-labelledby],[aria-label],[title],fieldset")) return [];
  // A combo box that is named by its own content is named by its value.
  const name = computeAccessibleName(element, { hidden: true });
  return distinct([element.matches("[role=combobox]") && tidied(name) === text ? null : name]);
}

/** The nearest words before a field, within the largest box that holds no other field. */
function nearbyText(field: Element): string[] {
  let inner = field;
  for (const box of [
    ...ancestorsOf(field, NEARBY_LEVELS),
    ...(ancestorsOf(field).length < NEARBY_LEVELS ? [document.body] : []),
  ]) {
    for (let node = inner.previousSibling; node; node = node.previousSibling) {
      const element = node instanceof Element ? node : null;
      const others = element
        ? [element, ...element.querySelectorAll(FIELDS)].filter((one) => one.matches(FIELDS))
        : [];
      if (others.some((other) => !isStandIn(other))) return [];
      const inherited = others.flatMap((hidden) => labelElements(hidden).map(labelText));
      if (inherited.length > 0) return inherited;
      if (
        others.length > 0 ||
        element?.matches("button,[role=button],script,style") ||
        (element && !element.checkVisibility())
      )
        continue;
      const text = tidied(
        element ? shownText(element) : node.nodeType === Node.TEXT_NODE ? node.nodeValue : "",
      );
      // The chosen value, or a placeholder, lies in the field's own box.
      const isWithin =
        element !== null &&
        boxOf(box).height <= 1.6 * Math.max(24, boxOf(field).height) &&
        !element.matches("label,th,td,dt") &&
        box.matches("[class*=value i],[class*=selection i],[class*=selector i]");
      if (text && /\p{L}/u.test(text) && !isWithin) return text.length <= MAX_NEARBY_LENGTH ? [text] : [];
    }
    inner = box;
  }
  return [];
}

export function hintsOf(element: Element, isField: boolean, isNamed: boolean): string[] {
  if (!isField) return distinct([element.getAttribute("title")]);
  const isTickBox = element.matches("[type=checkbox],[type=radio]");
  const around = isNamed ? [] : isTickBox ? [element.nextSibling?.textContent] : nearbyText(element);
  return distinct([
    ...around,
    element.getAttribute("placeholder"),
    element.getAttribute("aria-placeholder"),
    spacedName(element.getAttribute("name") ?? ""),
    element.getAttribute("autocomplete")?.replace(/^(on|off|current-|new-)/, ""),
  ]);
}
