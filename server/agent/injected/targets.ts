import { areaOf, type Box } from "@/core/screen/geometry";
import type { ScreenTarget } from "@/core/screen/screen";
import { isPurchase } from "@/core/screen/vocabulary";
import { boxOf, isRendered, queryAll, shownText, topmostAt, visibleBox } from "./dom";
import { isDraggable, listensForPress } from "./listeners";

const MAX_TARGETS = 150;
const MAX_LABEL = 80;
const BUTTONS = "button,[role=button],[role=menuitem],input:is([type=button],[type=submit],[type=image])";
export const FIELDS =
  "textarea,input:is([type=text],[type=search],[type=number],:not([type])),[contenteditable=true]";
export const ADS =
  "ins.adsbygoogle,[data-ad],[data-ad-slot],[data-ad-unit],[id^=google_ads],[id^=div-gpt-ad],[id^=aswift]," +
  "[aria-label*=advertis i],[id*=advert i],[class*=advert i],[class*=sponsor i]," +
  ".ad,.ads,.ad-banner,.ad-container,.ad-slot,#ad,#ads,#ad-banner,#ad-container";
const CONSENT =
  "[id*=consent i],[class*=consent i],[id*=gdpr i],[class*=gdpr i],[id*=onetrust i],[id*=cmp i]," +
  "[id*=cookie i],[class*=cookie i],[aria-label*=cookie i]";

function labelOf(element: Element): string {
  const text = element instanceof HTMLInputElement ? element.value : shownText(element);
  const label =
    text.trim() ||
    element.getAttribute("aria-label") ||
    element.getAttribute("title") ||
    element.getAttribute("alt") ||
    element.querySelector("img[alt]")?.getAttribute("alt") ||
    "";
  return label
    .slice(0, 4 * MAX_LABEL)
    .replace(/\s+/g, " ")
    .slice(0, MAX_LABEL);
}

function hintOf(element: Element): string {
  const picture =
    (element.matches("img") ? element : element.querySelector("img"))?.getAttribute("src") ?? "";
  const fileName = picture.startsWith("data:") ? "" : picture.split("/").pop();
  return `${element.localName === "button" ? "button" : ""} ${element.id} ${element.getAttribute("class") ?? ""} ${fileName}`
    .slice(0, 2 * MAX_LABEL)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z]+/gi, " ")
    .trim()
    .toLowerCase();
}

function leavesSite(link: HTMLAnchorElement): boolean {
  if (!link.href || link.protocol === "javascript:") return false;
  return link.origin !== location.origin || link.hasAttribute("download") || link.target === "_blank";
}

function roleOf(element: Element): ScreenTarget["role"] | null {
  if (element.matches(":disabled,html,body,canvas,iframe,select,label")) return null;
  if (element.matches(FIELDS)) return "field";
  if (element instanceof HTMLAnchorElement && element.href) {
    const staysOnPage = element.protocol === "javascript:" || element.getAttribute("href")?.startsWith("#");
    return staysOnPage ? "button" : "link";
  }
  if (element.matches(BUTTONS) || listensForPress(element) || isDraggable(element)) return "button";
  const showsHand = (candidate: Element | null): boolean =>
    candidate !== null && getComputedStyle(candidate).cursor === "pointer";
  return showsHand(element) && !showsHand(element.parentElement) ? "button" : null;
}

export function firstButtonBelow(elements: Element[]): number | null {
  if (document.documentElement.scrollHeight <= scrollY + innerHeight) return null;
  const button = elements.find(
    (element) => boxOf(element).y >= innerHeight && isRendered(element) && roleOf(element) === "button",
  );
  return button ? Math.round(boxOf(button).y) : null;
}

export function findTargets(elements: Element[]): { targets: ScreenTarget[]; forbidden: Box[] } {
  const targets: ScreenTarget[] = [];
  const forbidden: Box[] = [];
  const isOnTop = (element: Element, box: Box): boolean => element.contains(topmostAt(element, box));
  for (const ad of queryAll(ADS)) {
    const box = visibleBox(ad);
    if (box && !ad.querySelector("canvas") && !ad.matches("html,body") && isOnTop(ad, box))
      forbidden.push(box);
  }
  for (const element of elements) {
    const box = visibleBox(element);
    const role = box && roleOf(element);
    if (!box || !role) continue;
    if (element instanceof HTMLAnchorElement && leavesSite(element)) {
      if (!element.querySelector("canvas")) forbidden.push(box);
      continue;
    }
    // A field that has the focus takes keys whatever lies over it.
    const takesKeys = role === "field" && element.matches(":focus");
    if (targets.length >= MAX_TARGETS || !(takesKeys || isOnTop(element, box))) continue;
    const label = role === "field" ? "" : labelOf(element);
    const isSmall = areaOf(box) < 0.1 * innerWidth * innerHeight;
    // A large element that only listens for clicks may be the whole game, with a shop somewhere in it.
    if ((isSmall || element.matches("button, [role=button]")) && isPurchase(label)) forbidden.push(box);
    else
      targets.push({
        label,
        hint: hintOf(element),
        box,
        role,
        consent: element.closest(CONSENT) !== null,
        draggable: isSmall && isDraggable(element),
      });
  }
  return { targets, forbidden };
}
