import type { ElementCommand } from "../api";
import { forgetScroll } from "../key-scrolling";
import { nextRealFrame } from "../native";
import { elementAt } from "./refs";

/** React watches a field's own `value` property, and hears only a change that went around it. */
function setNatively(field: Element, property: string, value: unknown): void {
  const { prototype } = field instanceof HTMLSelectElement ? HTMLSelectElement : HTMLInputElement;
  Object.getOwnPropertyDescriptor(prototype, property)?.set?.call(field, value);
  for (const type of ["input", "change"])
    field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

function perform(element: HTMLElement, order: ElementCommand): void {
  switch (order.name) {
    case "reveal":
      element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
      break;
    case "scroll":
      ((element === document.documentElement && document.scrollingElement) || element).scrollBy({
        top: order.by,
        behavior: "instant",
      });
      break;
    case "focus":
    case "blur":
      element[order.name]();
      break;
    case "select-text":
      if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) element.select();
      else getSelection()?.selectAllChildren(element);
      break;
    case "conceal":
      element.style.setProperty("-webkit-text-security", "disc");
      break;
    case "assign":
      setNatively(element, "value", order.value);
      break;
    case "choose":
      setNatively(element, "selectedIndex", order.index);
  }
}

export async function command(
  target: { id?: number; path: number[] },
  order: ElementCommand,
): Promise<boolean> {
  const element = elementAt(target);
  if (!element?.isConnected) return false;
  forgetScroll();
  perform(element as HTMLElement, order);
  // Scroll events come with the next real frame, whatever the clock.
  if (order.name === "reveal" || order.name === "scroll") await nextRealFrame();
  return true;
}
