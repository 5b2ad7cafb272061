import { plays } from "../checks/check-plan";
import type { InteractionOutcome } from "../engine/plan";
import type { Evidence } from "../evidence/evidence";
import type { FindingCode } from "../evidence/finding-codes";
import type { Finding } from "../evidence/report";
import { finding, heeded, inconclusive, type Judgement } from "./audit";
import { untriedSteps } from "./steps";

function about(
  { index, opinion, after }: InteractionOutcome,
  severity: Finding["severity"],
  code: FindingCode,
  says: string,
  fix: string,
): Finding {
  const details = opinion ? [opinion.reason] : [];
  return finding(severity, code, `Step ${index + 1} of the template ${says}`, fix, {
    picture: after,
    details,
  });
}

/** Why the template as a whole has not been shown to pass, if a step that needs a model is why. */
function whyUnchecked(
  evidence: Evidence,
  asked: InteractionOutcome[],
  assertsNothing: boolean,
): Finding | null {
  const { source } = evidence.template ?? {};
  const needed = asked.filter(({ index }) => !source?.steps[index]?.optional);
  const unasked = needed.find(({ opinion }) => opinion?.answer === "no-model");
  if (unasked) {
    const fix = "Configure a model, mark the step optional, or take it out.";
    return about(unasked, "note", "needs-model", "needs a vision model, and none is configured.", fix);
  }
  const missed = needed.find(({ op, opinion }) => op === "play" && opinion?.answer === "no");
  if (missed) {
    const says = "has a goal that the model did not reach, though input drives the game.";
    return about(missed, "note", "goal-not-reached", says, "Choose a nearer goal, or try it by hand.");
  }
  if (!asked[0] || !assertsNothing) return null;
  const says = "rests on a model's opinion, and no step measures anything.";
  return about(asked[0], "note", "opinion-only", says, "Add a play step, or a step that acts on the page.");
}

/** Opinion can warn, and can withhold `playable`. It never gives `broken`, and never lifts a verdict. */
export function weighOpinions(evidence: Evidence, judgement: Judgement): Judgement {
  const { failures = [] } = evidence.vision ?? {};
  const asked = evidence.template?.steps.filter(({ opinion }) => opinion) ?? [];
  const unanswered = asked
    .filter(({ opinion }) => opinion?.answer === "unanswered" || opinion?.answer === "no-model")
    .map((step) =>
      about(step, "note", "step-unchecked", "was not judged by a model.", "The details say why."),
    );
  const fix = "Test the model in its settings, or with playproof doctor, and look at its budget.";
  const failed = failures.slice(0, 1).map(() =>
    finding("note", "model-failed", "The model could not help, so the verdict does not rest on it.", fix, {
      details: failures,
    }),
  );
  const findings = [...judgement.findings, ...unanswered, ...heeded(evidence, failed)];
  // The steps after a goal are left untried unless it is reached.
  const stoppedAtGoal = findings[0]?.code === "unconfirmed" && untriedSteps(evidence).length > 0;
  const assertsNothing = findings[0]?.code === "nothing-asserted";
  const cause =
    plays(judgement.verdict) || stoppedAtGoal || assertsNothing
      ? whyUnchecked(evidence, asked, assertsNothing)
      : null;
  if (cause)
    return inconclusive(
      cause,
      findings.filter(({ code }) => !/^(unconfirmed|step-unchecked|nothing-asserted)$/.test(code)),
    );
  if (!plays(judgement.verdict)) return { ...judgement, findings };

  const doubts = heeded(
    evidence,
    asked
      .filter(({ op, opinion }) => op === "expect_visual" && opinion?.answer === "no")
      .map((step) =>
        about(
          step,
          "warning",
          "visual-check",
          "does not hold, in the model's opinion.",
          "Look at the frame, and judge for yourself.",
        ),
      ),
  );
  const remarks = [doubts[0]?.message, unanswered[0]?.message].filter(Boolean);
  const summary = [judgement.summary, ...remarks].join(" ");
  if (doubts.length === 0) return { ...judgement, summary, findings };
  const all = judgement.verdict === "degraded" ? [...findings, ...doubts] : [...doubts, ...findings];
  return { ...judgement, verdict: "degraded", summary, findings: all };
}
