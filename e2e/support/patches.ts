import type { InteractionOutcome } from "@/core/engine/plan";
import type { Report } from "@/core/evidence/report";
import { anchorOf } from "@/core/healing/apply";
import type { Decision, ReportedPatch } from "@/core/healing/patch";
import { parseTemplate } from "@/core/template/parse";
import { failing } from "./portal";
import { report } from "./runs";

export const LOBBY = `# The way in
steps:
  - click_by_text: { text: Accept }
  - click_by_text: { text: Play, role: button } # the big one
  - expect_text: Score
`;
const STEPS = parseTemplate(LOBBY).template!.steps;

/** "Play" renamed in `LOBBY`, unless `more` says otherwise. */
export function patchOf(
  action: Decision["action"],
  to = "Start",
  more: Partial<ReportedPatch> = {},
): ReportedPatch {
  const { index = 1 } = more;
  const anchor = anchorOf(STEPS, index);
  return {
    type: "replace_text",
    index,
    anchor: {
      ...anchor,
      names: [...anchor.names, ...(more.type ? [] : [`click_by_text ${to.toLowerCase()}`])],
    },
    was: { text: "Play" },
    change: { text: to },
    insert: null,
    touches: [],
    pattern: `play → ${to.toLowerCase()}`,
    confidence: 0.9,
    reason: `"${to}" stands where "Play" stood.`,
    evidence: { before: "frames/1.webp", after: "frames/2.webp", details: ["Same role"] },
    risk: action === "block" ? "high" : "low",
    adopted: action === "adopt",
    proved: action === "adopt" || action === "review",
    decision: { action, reason: `The policy says ${action}.` },
    ...more,
  };
}

/** A dialog dismissed before the first step of `LOBBY`. */
export function dismissal(action: Decision["action"]): ReportedPatch {
  const insert = { op: "dismiss" as const, text: "Later", dialog: "News" };
  return patchOf(action, "", {
    type: "add_step",
    index: 0,
    was: {},
    change: {},
    insert,
    pattern: "dismiss later",
  });
}

/** A run that ends as the agent would end it, with these patches. */
export function proposing(...patches: ReportedPatch[]): Report {
  const proved = patches.filter((patch) => patch.proved);
  if (proved.length === 0) return { ...failingAt(1), patches };
  const isAdopted = proved.every(({ adopted }) => adopted);
  return { ...(isAdopted ? report("playable") : failing("needs-review", [], "inconclusive")), patches };
}

/** A run that passes the steps before this one. */
export function failingAt(failed: number): Report {
  const steps = Array.from(
    { length: failed + 1 },
    (_, index): InteractionOutcome => ({
      index,
      op: "click_by_text",
      status: index < failed ? "passed" : "failed",
      description: "Click",
      attempts: 1,
      durationMs: 5,
      before: null,
      after: null,
      failure: null,
    }),
  );
  return { ...failing("step-failed"), steps };
}
