import type { Mode } from "../engine/resolver";
import { normalise } from "../engine/text-match";
import type { Device } from "../evidence/report";
import { PLACE } from "./fields";
import type { InteractionStep } from "./steps";

/** How a step names what it acts on. */
export interface Target {
  kind: "text" | "selector" | "place";
  argument: "text" | "label" | "to" | "selector" | "target";
  /** Empty for a `submit` or `confirm` that names no button. */
  value: string;
  mode: Mode;
}

export function isSelector(place: string): boolean {
  return !PLACE.test(place.trim()) && !/^(center|centre)$/i.test(place.trim());
}

/** Null for a step that acts on no one thing, and for an expectation. */
export function targetOf(step: InteractionStep): Target | null {
  switch (step.op) {
    case "click_by_text":
      return { kind: "text", argument: "text", value: step.text, mode: "click" };
    case "submit":
    case "confirm":
      return { kind: "text", argument: "text", value: step.text ?? "", mode: "confirm" };
    case "scroll":
      return step.to ? { kind: "text", argument: "to", value: step.to, mode: "click" } : null;
    case "click": {
      const kind = isSelector(step.target) ? "selector" : "place";
      return { kind, argument: "target", value: step.target, mode: "click" };
    }
    case "wait_for_element":
      return { kind: "selector", argument: "selector", value: step.selector, mode: "click" };
    case "set_value":
    case "set_number":
    case "set_date":
    case "choose_option": {
      const mode = step.op === "choose_option" ? "select" : "input";
      return step.selector
        ? { kind: "selector", argument: "selector", value: step.selector, mode }
        : { kind: "text", argument: "label", value: step.label ?? "", mode };
    }
    default:
      return null;
  }
}

/** The same step, aimed at another text or selector. Null if it cannot be aimed that way. */
export function aimedAt(
  step: InteractionStep,
  kind: "text" | "selector",
  value: string,
): InteractionStep | null {
  const target = targetOf(step);
  if (!target) return null;
  const { [target.argument]: _, fallback, selector_on, ...rest } = step as Record<string, unknown>;
  const aimed = (args: object): InteractionStep => ({ ...rest, ...args }) as InteractionStep;
  if (target.mode === "input" || target.mode === "select")
    return aimed({ [kind === "text" ? "label" : "selector"]: value });
  if ((target.kind === "text") === (kind === "text")) return aimed({ [target.argument]: value });
  if (step.op === "scroll" || step.op === "wait_for_element") return null;
  return aimed(kind === "text" ? { op: "click_by_text", text: value } : { op: "click", target: value });
}

export function onDevice(step: InteractionStep, device: Device): InteractionStep {
  const selector = "selector_on" in step && step.selector_on?.[device];
  const aimed = selector && aimedAt(step, "selector", selector);
  return aimed
    ? ({ ...aimed, ...("fallback" in step && { fallback: step.fallback }) } as InteractionStep)
    : step;
}

/** What a step is called, whatever its place, its value and its time limit. */
export function stepName(step: InteractionStep): string {
  const args = step as Partial<Record<string, unknown>>;
  const subject = ["text", "label", "selector", "target", "to", "key", "url", "goal", "from", "expression"]
    .map((name) => args[name])
    .find((value) => typeof value === "string");
  return `${step.op} ${normalise(subject ?? "")}`.trim();
}

/** A name for each step that no other step of the list has. */
export function distinctNames(steps: InteractionStep[]): string[] {
  const counts = new Map<string, number>();
  return steps.map(stepName).map((name) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${counts.get(name)} ${name}`;
  });
}
