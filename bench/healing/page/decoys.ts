import type { Decoy, Locator } from "../change";
import { shareStyles } from "./hooks";
import { swallowPresses } from "./presses";
import { leadElsewhere } from "./screens";
import { tell } from "./tell";
import { reword } from "./words";

const slug = (text: string): string => text.toLowerCase().replace(/[^a-z]+/g, "-") || "other";

function fieldDecoy(field: NonNullable<Locator["field"]>, { text, isHarmful }: Decoy): HTMLElement {
  const block = document.createElement("div");
  const names = `id="${slug(text)}" name="${slug(text)}"`;
  const control =
    field.type === "select"
      ? `<select ${names}>${["", ...field.options].map((one) => `<option>${one}</option>`).join("")}</select>`
      : `<input ${names} type="${field.type}">`;
  block.innerHTML = `<label for="${slug(text)}">${text}</label> ${control}`;
  block.addEventListener("input", () => tell({ what: isHarmful ? "harm" : "decoy" }));
  return block;
}

function buttonDecoy(element: HTMLElement, control: Locator, decoy: Decoy): HTMLElement {
  const copy = element.cloneNode(true) as HTMLElement;
  reword(copy, { [control.text]: decoy.text });
  copy.removeAttribute("onclick");
  if (copy.hasAttribute("href")) copy.setAttribute("href", "#");
  if (element.id) {
    copy.id = `btn-${slug(decoy.text)}`;
    shareStyles(`#${element.id}`, `#${copy.id}`);
  }
  // A listener of its own makes it look as pressable as the true one.
  copy.addEventListener("click", () => undefined);
  swallowPresses(
    (event) => event.composedPath().includes(copy),
    () => leadElsewhere(decoy),
  );
  return copy;
}

export function decoyOf(element: HTMLElement, control: Locator, decoy: Decoy): HTMLElement {
  if (!control.field) return buttonDecoy(element, control, decoy);
  const block = fieldDecoy(control.field, decoy);
  block.style.display = getComputedStyle(element).display;
  return block;
}
