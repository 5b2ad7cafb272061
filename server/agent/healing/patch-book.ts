import { diagnose, judgeAsPlayed } from "@/core/audits/judge";
import { plays } from "@/core/checks/check-plan";
import type { Evidence, TemplateEvidence } from "@/core/evidence/evidence";
import { anchorOf, changedStep, forSharing } from "@/core/healing/apply";
import { describePatch, type Patch, patchKey, type StepChange } from "@/core/healing/patch";
import { decide } from "@/core/healing/policy";
import { discard, disprove, isInForce, type TriedPatch } from "@/core/healing/proof";
import { sensitiveIn } from "@/core/healing/sensitive";
import type { HealingContext } from "@/core/healing/settings";
import { hasVariable } from "@/core/template/fields";
import type { InteractionStep } from "@/core/template/steps";
import { distinctNames, stepName, targetOf } from "@/core/template/target";
import type { Journal } from "../journal/journal";
import type { Proposal, Trouble } from "./proposal";

/** A run's patches, from proposal to decision. It keeps them in the run's evidence. */
export class PatchBook {
  private readonly patches: TriedPatch[] = [];

  constructor(
    private readonly template: TemplateEvidence,
    private readonly context: HealingContext,
    private readonly journal: Journal,
  ) {
    template.patches = this.patches;
  }

  /** Null if it is too unsure, the workspace has refused it, or it could harm another game. */
  draft(
    proposal: Proposal,
    index: number,
    { step, driver, last }: Trouble,
    inHindsight = false,
  ): TriedPatch | null {
    const { context, template } = this;
    const { type, pattern, confidence, reason, details, node, change = {}, insert = null } = proposal;
    const written = template.source.steps[index] as InteractionStep;
    const typesSecret = "value" in step && driver.isSecret(step.value);
    const own: Patch = {
      type,
      index,
      anchor: anchorOf(template.source.steps, index),
      was: Object.fromEntries(
        Object.entries(written).filter(([name]) => name in change && name !== "fallback"),
      ) as StepChange,
      change,
      insert,
      ...(inHindsight && { inHindsight }),
      touches: insert ? [] : sensitiveIn(step, typesSecret, last?.target, node),
      pattern,
      confidence,
      reason,
      evidence: { before: null, after: null, details: [...details] },
    };
    const mustKeepTarget =
      context.sharedWith.games ||
      (context.sharedWith.devices && !change.selector_on) ||
      hasVariable(targetOf(written)?.value ?? "");
    const patch = mustKeepTarget ? forSharing(own) : own;
    if (!patch || confidence < context.confidence_threshold) return null;
    if ([own, forSharing(own)].some((form) => form && context.refused.includes(patchKey(form)))) return null;
    const decision = decide(patch, context, 0);
    return { ...patch, decision, state: decision.action === "block" ? "blocked" : "failed", failure: null };
  }

  has(patch: Patch): boolean {
    return this.patches.some((other) => patchKey(other) === patchKey(patch));
  }

  /** Puts a patch on record, in place of an earlier try of the same. False if its step has had its share. */
  enter(patch: TriedPatch): boolean {
    const others = this.patches.filter((other) => patchKey(other) !== patchKey(patch));
    if (others.filter(({ index }) => index === patch.index).length >= this.context.max_patches_per_failure)
      return false;
    this.patches.splice(0, this.patches.length, ...others, patch);
    if (patch.state !== "blocked") discard(patch, "The run ended while it was being tried.");
    const verb = patch.state === "blocked" ? "Block" : "Try";
    this.journal.decide(
      `${verb} a patch: ${describePatch(patch)}`,
      patch.reason,
      Math.round(patch.confidence * 100),
    );
    return true;
  }

  private patchedSource(): InteractionStep[] {
    return this.template.source.steps.map((step, index) =>
      this.patches
        .filter((patch) => patch.index === index && isInForce(patch))
        .reduce((changed, { change }) => changedStep(changed, change), step),
    );
  }

  /** The later steps that look at something, and so can show that this one went wrong. */
  witnessesOf(index: number): InteractionStep[] {
    return this.template.source.steps
      .slice(index + 1)
      .filter(
        (step) =>
          !step.optional &&
          ((targetOf(step)?.kind ?? "place") !== "place" ||
            /^(expect_(text|number|js)|play|workflow)/.test(step.op)),
      );
  }

  /** What a step will be called once its patches are made. */
  patchedName(index: number): string | undefined {
    return distinctNames(this.patchedSource())[index];
  }

  private laterFailure(): string {
    const step = this.template.steps.findLast(({ failure }) => failure);
    return step
      ? `Step ${step.index + 1} then failed. ${step.failure?.message}`
      : "The page stopped answering.";
  }

  /** A new pass starts from the template as it was written. */
  withdrawAll(): void {
    for (const patch of this.patches.filter(isInForce)) discard(patch, this.laterFailure());
  }

  /** Once the run has seen all that it will, decides on each patch that it went on with. */
  conclude(evidence: Evidence): void {
    const standing = this.patches.filter(isInForce);
    if (standing.length === 0) return;
    const { verdict, summary } = judgeAsPlayed(evidence);
    if (plays(verdict)) {
      const patched = this.patchedSource();
      let adopted = 0;
      for (const patch of standing) {
        patch.state = "proved";
        patch.decision = decide(patch, this.context, adopted);
        patch.anchor.names = [
          ...new Set([...patch.anchor.names, stepName(patched[patch.index] as InteractionStep)]),
        ];
        adopted += Number(patch.decision.action === "adopt");
      }
    } else if (this.template.steps.some(({ failure }) => failure))
      disprove(this.template, this.laterFailure());
    else if (!diagnose(evidence) && !evidence.session?.search.proved)
      disprove(this.template, "No play was found after it.");
    else for (const patch of standing) patch.decision = { action: "discard", reason: summary };
    for (const patch of standing)
      this.journal.decide(
        `${patch.decision.action.replace(/^./, (first) => first.toUpperCase())}: ${describePatch(patch)}`,
        patch.decision.reason,
      );
  }
}
