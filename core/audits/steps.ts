import type { InteractionOutcome } from "../engine/plan";
import type { Evidence } from "../evidence/evidence";
import { describeTried } from "../healing/proof";
import { type Diagnosis, describeResource, finding, isIncidental, lostFiles } from "./audit";
import { needsServer } from "./own-limits";

export function hasPlay({ template }: Evidence): boolean {
  return template?.steps.some(({ op }) => op === "play") ?? true;
}

/** Steps that were never reached. An optional step that was skipped has been tried. */
export function untriedSteps({ template }: Evidence): InteractionOutcome[] {
  return template?.steps.filter(({ op, attempts }) => op !== "play" && attempts === 0) ?? [];
}

/** What our browser or network lacks is tested before the game is blamed. */
export function blameOwnLimits({ template, resources }: Evidence, picture?: string | null): Diagnosis | null {
  const step = template?.steps.find(({ failure }) => failure);
  const { lacks = [] } = template?.health ?? {};
  const ours = resources.filter(
    (file) =>
      (file.state === "offline" &&
        !isIncidental(file) &&
        file.type !== "image" &&
        file.type !== "stylesheet") ||
      file.status === 429 ||
      (file.state === "blocked" && file.status === 403 && !isIncidental(file)),
  );
  if (ours.length > 0 || lacks.length > 0) {
    const message =
      "The template did not pass, but Playproof's own browser or network lacked something that the page asked for.";
    const code =
      lacks.length > 0
        ? "browser-lacks"
        : ours.some(({ status }) => status === 429)
          ? "bot-wall"
          : "no-network";
    const details = [
      ...lacks,
      ...ours.map(describeResource),
      ...(step?.failure ? [step.failure.message] : []),
    ];
    return {
      verdict: "inconclusive",
      finding: finding("note", code, message, "Give Playproof what the details name, and check again.", {
        picture,
        details,
      }),
    };
  }
  return null;
}

/** Steps are taken on the real clock, so their failure needs no second look. */
export function auditSteps(evidence: Evidence): Diagnosis | null {
  const { template } = evidence;
  const step = template?.steps.find(({ failure }) => failure);
  const { hung, tabCrashed, errors = [] } = template?.health ?? {};
  if (!template || !(step || hung || tabCrashed)) return null;
  const picture = step?.after ?? template.steps.findLast(({ after }) => after)?.after;
  const ownLimit = blameOwnLimits(evidence, picture);
  if (ownLimit) return ownLimit;
  if (template.awaited) return needsServer(template.awaited, picture);
  // That a goal was reached is only opinion, so what follows it may have been looked for too early.
  if (
    step?.failure &&
    template.steps.some(({ op, opinion, index }) => op === "play" && opinion && index < step.index)
  ) {
    const message = `The model took the goal for reached, but step ${step.index + 1} then failed. ${step.failure.message}`;
    return {
      verdict: "inconclusive",
      finding: finding("note", "goal-not-reached", message, "Look at the frame, and try the goal by hand.", {
        picture,
      }),
    };
  }
  const details = [
    ...lostFiles(evidence).map(describeResource),
    ...errors.map(({ message }) => message),
    ...(template.patches ?? []).map(describeTried),
  ];
  const cause = step?.failure
    ? finding(
        "error",
        "step-failed",
        `Step ${step.index + 1} of the template failed. ${step.failure.message}`,
        step.failure.hint.message,
        { picture, details },
      )
    : finding(
        "error",
        hung ? "frozen" : "crashed",
        `The page ${hung ? "hangs" : "crashes"} during the template's steps.`,
        "Take the steps by hand, with the browser's profiler open.",
        { picture, details },
      );
  return {
    verdict: "broken",
    finding: cause,
    observations: template.passes + (step?.attempts ?? 0),
    confirmedBy: "done",
  };
}
