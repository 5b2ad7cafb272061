import type { FieldState } from "@/core/engine/snapshot";
import { boxOf, shownText } from "../dom";
import { isStandIn, tidied } from "./labels";
import { ancestorsOf, refOf } from "./refs";
import { FIELDS } from "./roles";

const MAX_OPTIONS = 500;
const MAX_VALUE_LENGTH = 4000;
const FRAME_LEVELS = 4;
/** A box may be this much taller than its field and still be only the field's border. */
const FRAME_SLACK = 30;

function frameOf(field: Element): Element {
  const { height } = boxOf(field);
  const isOnlyFrame = (box: Element): boolean =>
    boxOf(box).height <= Math.max(height, 16) + FRAME_SLACK &&
    !box.matches("label,form") &&
    !box.querySelector("label") &&
    [...box.querySelectorAll(FIELDS)].every((other) => field.contains(other) || isStandIn(other));
  const boxes = ancestorsOf(field, FRAME_LEVELS);
  const firstTooLarge = boxes.findIndex((box) => !isOnlyFrame(box));
  return (
    boxes.slice(0, firstTooLarge < 0 ? undefined : firstTooLarge).findLast((box) => boxOf(box).height > 0) ??
    field
  );
}

function heldValue(field: Element): string {
  if (field instanceof HTMLSelectElement)
    return [...field.selectedOptions].map(({ label }) => label).join(", ");
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  return shownText(field).trim();
}

function checkedOf(field: Element): boolean | null {
  if (field.matches("input:is([type=checkbox],[type=radio])")) return (field as HTMLInputElement).checked;
  return field.hasAttribute("aria-checked") ? field.getAttribute("aria-checked") === "true" : null;
}

function complaintOf(field: Element): string | null {
  const { validationMessage, form } = field as HTMLInputElement;
  if (validationMessage && !form?.noValidate) return validationMessage;
  const [least, now, most] = ["min", "now", "max"].map((name) =>
    Number(field.getAttribute(`aria-value${name}`) ?? Number.NaN),
  );
  if (Number(now) < Number(least) || Number(now) > Number(most)) return "It is outside the field's range.";
  if (field.getAttribute("aria-invalid") !== "true") return null;
  const id = (field.getAttribute("aria-errormessage") ?? field.getAttribute("aria-describedby") ?? "")
    .split(" ")
    .at(-1);
  return (
    tidied((field.getRootNode() as Document).getElementById(id ?? "")?.textContent) ||
    "The page marks it as invalid."
  );
}

export function fieldStateOf(field: Element): FieldState {
  const frame = frameOf(field);
  const form = (field as HTMLInputElement).form ?? field.closest("form");
  return {
    value: heldValue(field).slice(0, MAX_VALUE_LENGTH),
    editable: field.matches(":read-write:not([aria-readonly=true])"),
    focused: field.matches(":focus-within"),
    checked: checkedOf(field),
    complaint: complaintOf(field),
    form: form && refOf(form),
    frame: boxOf(frame),
    frameText: frame instanceof HTMLSelectElement ? "" : tidied(shownText(frame)),
    ...(field instanceof HTMLSelectElement && {
      // A blank keeps the places of the others.
      options: [...field.options]
        .slice(0, MAX_OPTIONS)
        .map((option) => (option.disabled ? "" : tidied(option.label))),
    }),
  };
}
