import type { StepFailure } from "../engine/plan";
import type { TemplateEvidence } from "../evidence/evidence";
import type { Template } from "../template/template";
import { patchedSteps } from "./apply";
import { type Decision, describePatch, type Patch, type ReportedPatch } from "./patch";
import { riskOf } from "./policy";

/** A patch as a run's evidence has it. */
export interface TriedPatch extends Patch {
  /** `passed`: the patched step did, and the run went on with it. `proved`: so did everything after it. */
  state: "blocked" | "failed" | "passed" | "proved";
  /** Until it is proved, what would become of it. */
  decision: Decision;
  /** How its step failed without it. */
  failure: StepFailure | null;
}

export function isInForce({ state }: TriedPatch): boolean {
  return state === "passed" || state === "proved";
}

/** The template as the run took it. */
export function takenTemplate({ source, patches = [] }: TemplateEvidence): Template {
  return { ...source, steps: patchedSteps(source.steps, patches.filter(isInForce)) };
}

export function discard(patch: TriedPatch, reason: string): void {
  patch.state = "failed";
  patch.decision = { action: "discard", reason };
}

/** It aims its step at something else, where other patches only prepare the way. */
export function retargetsStep({ type }: Patch): boolean {
  return type !== "wait_tuning" && type !== "add_step";
}

/**
 * Gives up the patches that the run went on with. A step that was turned toward something else has
 * then failed after all, as it would have with no healing.
 */
export function disprove(template: TemplateEvidence, because: string): void {
  for (const patch of template.patches?.filter(isInForce) ?? []) {
    const step = template.steps[patch.index];
    if (retargetsStep(patch) || patch.inHindsight) discard(patch, because);
    else patch.decision = { action: "discard", reason: because };
    if (!step || patch.state !== "failed") continue;
    Object.assign(step, patch.failure ? { status: "failed", failure: patch.failure } : { status: "passed" });
  }
}

export function reportedPatches(template: TemplateEvidence | undefined): ReportedPatch[] {
  return (template?.patches ?? []).map(({ state, failure: _, ...patch }) => ({
    ...patch,
    risk: riskOf(patch),
    proved: state === "proved",
    adopted: state === "proved" && patch.decision.action === "adopt",
  }));
}

export function describeTried(patch: Patch & { decision: Decision }): string {
  const outcome = { adopt: "Adopted", review: "Awaits review", block: "Blocked", discard: "Not proved" };
  return `${describePatch(patch)}. ${outcome[patch.decision.action]}: ${patch.decision.reason}`;
}
