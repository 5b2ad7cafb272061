import { stringify } from "safe-stable-stringify";
import { wordsOf } from "../engine/text-match";
import type { Device, PatchResult } from "../evidence/report";
import { describeStep } from "../template/describe";
import type { Fallback, InteractionStep } from "../template/steps";

export const PATCH_TYPES = [
  "replace_text",
  "fallback_search",
  "wait_tuning",
  "add_step",
  "replace_selector",
] as const;
export type PatchType = (typeof PATCH_TYPES)[number];
export type Risk = PatchResult["risk"];
export type Sensitive = "security" | "url" | "file";

/** The arguments that a patch may set. What a step types, chooses or expects is not among them. */
export interface StepChange {
  text?: string;
  label?: string;
  to?: string;
  role?: string;
  selector?: string;
  target?: string;
  selector_on?: Partial<Record<Device, string>>;
  timeout_ms?: number;
  fallback?: Fallback;
}

/** Finds a step again in a template that has been edited since. */
export interface Anchor {
  /** The step's names: as it was written, and after each patch that the same run made to it. */
  names: string[];
  /** It was the `nth`, from 0, `of` the steps with its name. */
  nth: number;
  of: number;
}

/** One change to one step. */
export interface Patch {
  type: PatchType;
  /** Of the step, in the template that the run took. */
  index: number;
  anchor: Anchor;
  /** What the changed arguments were. One that was not given is left out. */
  was: StepChange;
  change: StepChange;
  /** A step to put before it. */
  insert: InteractionStep | null;
  /** Its step passed, and a later one failed because of it. */
  inHindsight?: boolean;
  touches: Sensitive[];
  /** The same for a like repair in any template, such as `play → start`. */
  pattern: string;
  /** From 0 to 1. */
  confidence: number;
  reason: string;
  /** The screen when the step failed and once it had passed, and what spoke for the patch. */
  evidence: { before: string | null; after: string | null; details: string[] };
}

export interface Decision {
  /** `discard`: it was tried, and not proved. */
  action: "adopt" | "review" | "block" | "discard";
  reason: string;
}

/** A patch, with what came of it in a run. */
export interface ReportedPatch extends Patch, PatchResult {
  type: PatchType;
  /** The patched step and every step after it passed. */
  proved: boolean;
  decision: Decision;
}

/** The same for two runs that propose the same change to the same step. */
export function patchKey({ type, anchor, change, insert }: Patch): string {
  const edit = type === "wait_tuning" ? null : [change, insert];
  return stringify([type, anchor.names[0], anchor.nth, edit]);
}

export function renamePattern(from: string, to: string): string {
  return `${wordsOf(from) || from} → ${wordsOf(to) || to}`;
}

/** The patch in a few words, for a version's note or a list. */
export function describePatch({ type, index, was, change, insert }: Patch): string {
  const step = `step ${index + 1}`;
  const { synonyms = [], selector } = change.fallback ?? {};
  const [device, deviceSelector] = Object.entries(change.selector_on ?? {})[0] ?? [];
  switch (type) {
    case "replace_text": {
      const [old, now] = [was, change].map(({ text, label, to }) => text ?? label ?? to);
      return old ? `"${old}" becomes "${now}" in ${step}` : `Name "${now}" in ${step}`;
    }
    case "fallback_search":
      return `Look for ${selector ?? `"${synonyms.join('", "')}"`} too in ${step}`;
    case "wait_tuning":
      return `Wait up to ${change.timeout_ms} ms in ${step}`;
    case "add_step":
      return `${insert && describeStep(insert)} before ${step}`;
    case "replace_selector":
      return device
        ? `Use ${deviceSelector} on ${device} in ${step}`
        : `Use ${change.selector ?? change.target ?? selector} in ${step}`;
  }
}
