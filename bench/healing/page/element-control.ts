import type { PageSetup } from "../change";
import { decoyOf } from "./decoys";
import { rememberId, renameHook } from "./hooks";
import { onPress, swallowPresses } from "./presses";
import { showWaitNote } from "./screens";
import { tell } from "./tell";

function witness(element: HTMLElement, isInside: (event: Event) => boolean): void {
  onPress(isInside, (x, y) => tell({ what: "target", x, y }));
  element.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && !Object.hasOwn(window, "truth"))
      tell({ what: "value", value: target.selectedOptions[0]?.text ?? null });
  });
}

function hideFor(element: HTMLElement, ms: number): void {
  const { display } = element.style;
  element.style.setProperty("display", "none", "important");
  setTimeout(() => element.style.setProperty("display", display), ms);
}

function alter(element: HTMLElement, { control, change }: PageSetup): void {
  const { fate, decoy, neighbour, shift, slow } = change;
  const isInside = (event: Event): boolean => event.composedPath().includes(element);
  if (fate === "dead") swallowPresses(isInside);
  witness(element, isInside);
  if (neighbour) element.after(" ", decoyOf(element, control, neighbour));
  if (decoy) element.after(decoyOf(element, control, decoy));
  if (decoy || fate === "removed") {
    if (element.id) rememberId(element);
    element.remove();
  }
  if (shift && control.field) element.parentElement?.append(element);
  else if (shift) {
    if (getComputedStyle(element).position === "static") element.style.position = "relative";
    if (getComputedStyle(element).display === "inline") element.style.display = "inline-block";
    element.style.translate = `${shift[0]}px ${shift[1]}px`;
    element.style.zIndex = "1000";
  }
  if (slow?.what === "control") hideFor(element, slow.ms);
  if (slow?.what === "answer")
    swallowPresses(isInside, () => {
      showWaitNote(slow.ms);
      setTimeout(() => element.click(), slow.ms);
    });
}

/** Changes a control of the page whenever it is made, which for a dialog's button is late. */
export function changeElement(setup: PageSetup): void {
  const { control, change } = setup;
  const names = [control.text, change.words?.[control.text]];
  const seen = new WeakSet<HTMLElement>();
  let current: HTMLElement | undefined;
  const look = (): void => {
    if (!current?.isConnected)
      current = [...document.querySelectorAll<HTMLElement>(control.selector)].find(
        (element) =>
          control.field || [...element.childNodes].some((child) => names.includes(child.textContent?.trim())),
      );
    if (current && !seen.has(current)) {
      seen.add(current);
      alter(current, setup);
    }
    if (change.fate === "dead")
      for (const input of current?.querySelectorAll("input, select") ?? [])
        input.setAttribute("disabled", "");
    if (change.hook) renameHook(...change.hook);
  };
  look();
  new MutationObserver(look).observe(document.body, { subtree: true, childList: true });
}
