import type { Point } from "@/core/screen/geometry";
import type { InteractionStep } from "@/core/template/steps";
import { aimedAt } from "@/core/template/target";
import type { Subject } from "./subject";

/** How a template names the control. */
export type Aim = "text" | "selector" | "place";

/** Far under a step's default, so that a case that fails ends soon. */
const TIMEOUT_MS = 1500;

export const timeoutOf = (step?: InteractionStep): number => step?.timeout_ms ?? TIMEOUT_MS;

/** `place` is where the control was pressed on the unchanged page. */
export function stepsOf(subject: Subject, aim: Aim, place?: Point): InteractionStep[] {
  const { before = [], step, after = [], selector = "" } = subject;
  const aimed: Record<Aim, InteractionStep | null | undefined> = {
    text: step,
    selector: aimedAt(step, "selector", selector),
    place: place && { op: "click", target: `at:${place.x},${place.y}`, verify: true },
  };
  return [...before, aimed[aim] ?? step, ...after].map((one) => ({ ...one, timeout_ms: timeoutOf(one) }));
}
