import { BROWSER_TITLES } from "../../checks/browsers";
import { plays } from "../../checks/check-plan";
import { PLAYERS } from "../../checks/conditions";
import type { Evidence } from "../../evidence/evidence";
import type { Finding } from "../../evidence/report";
import { confidenceFromAgreement } from "../../maths/statistics";
import { findOverBudget } from "../../portals/rules";
import { errorsOf, finding, heeded, inconclusive, type Judgement } from "../audit";
import { calibrated } from "../calibration";
import { type Fault, isConfirmed } from "../witness";
import { browserSpecific } from "./browser";
import type { Cause } from "./cause";
import { HOSTING_CAUSES } from "./hosting";
import { CONDITION_CAUSES, PLAY_CAUSES } from "./players";
import { situationCauses } from "./situations";

const NO_WAY_IN = /^(no-way-in|no-game)$/;

function findingOf(
  { code, message, fix, details, pictures }: Cause,
  severity: Finding["severity"],
  { session }: Evidence,
): Finding {
  const made = finding(severity, code, message, fix, { picture: session?.picture, details });
  return pictures?.length ? { ...made, evidence: pictures } : made;
}

function causesIn(evidence: Evidence): Cause[] {
  const finders = [browserSpecific, ...CONDITION_CAUSES, ...HOSTING_CAUSES, ...PLAY_CAUSES];
  return [...finders.flatMap((find) => find(evidence) ?? []), ...situationCauses(evidence)];
}

/** The fault that a cause makes of a search which found nothing. Like any other, it must be seen again. */
export function suspectedFault(evidence: Evidence, judgement: Judgement): Fault | null {
  const isExhausted = evidence.session?.search.exhausted;
  const cause =
    NO_WAY_IN.test(judgement.findings[0]?.code ?? "") &&
    causesIn(evidence).find(({ decisive, isEvident }) => decisive && (isExhausted || isEvident));
  return cause
    ? {
        verdict: "broken",
        finding: findingOf(cause, "error", evidence),
        observations: 1,
        confirmedBy: "no-play",
      }
    : null;
}

function weigh(evidence: Evidence, judgement: Judgement): Judgement {
  const { verdict, findings } = judgement;
  const { session } = evidence;
  if (findings[0]?.code === "unreachable") return judgement;
  const causes = causesIn(evidence);
  const suspected = suspectedFault(evidence, judgement);
  const isWitnessed = suspected !== null && isConfirmed(suspected, evidence.confirmation);
  const fatal = causes.find(({ explains, decisive, stops }) =>
    plays(verdict) ? stops : verdict === "broken" ? explains : isWitnessed && decisive,
  );
  const warnings = heeded(evidence, [
    ...causes
      .filter((cause) => plays(verdict) && cause.noticed && cause !== fatal)
      .map((cause) => findingOf(cause, "warning", evidence)),
    ...findOverBudget(evidence),
  ]);
  const leading = fatal ? [findingOf(fatal, "error", evidence), ...warnings] : warnings;
  const rest = findings.filter(
    ({ code }) => !leading.some((first) => first.code === code) && !(fatal && NO_WAY_IN.test(code)),
  );
  if (fatal) {
    // Where the search itself found no fault: the load on the real clock saw it, and so did each later one.
    const confidence =
      verdict === "broken"
        ? judgement.confidence
        : calibrated("broken", confidenceFromAgreement(plays(verdict) ? 2 : 1 + (session?.loads ?? 0)));
    return { verdict: "broken", confidence, summary: fatal.message, findings: [...leading, ...rest] };
  }
  if (!plays(verdict) || !warnings[0]) return { ...judgement, findings: [...findings, ...warnings] };
  const summary = `The game can be played. ${warnings[0].message}`;
  return { ...judgement, verdict: "degraded", summary, findings: [...warnings, ...rest] };
}

/** A game that plays has shown nothing about a condition that could not be brought about. */
function whyUntried(evidence: Evidence, { verdict, findings }: Judgement): string | null {
  const { circumstances, probes = {}, session } = evidence;
  switch (circumstances?.condition) {
    case "144hz":
      return plays(verdict) && !probes.refresh
        ? "The game does not repeat, so its speed at two rates cannot be compared."
        : null;
    case "hidpi":
    case "non-latin-keyboard":
    case "app-switch":
    case "resize":
    case "gamepad":
      return plays(verdict) && !probes.situations?.compared
        ? "No moment of play came out alike with the condition and without, so the two cannot be compared."
        : null;
    case "refocus": {
      const hasKeys = session?.screen?.embeds.length && session.controls.some(({ kind }) => kind === "key");
      return plays(verdict) && hasKeys && !probes.refocus?.before
        ? "The keys could not be taken from the game and given back."
        : null;
    }
    case "returning":
      if (
        findings[0]?.code === "step-failed" &&
        probes.control?.plays &&
        errorsOf(evidence).length <= probes.control.errors.length
      )
        return "The template's steps are those of a first visit.";
      return plays(verdict) && !probes.returning
        ? "No earlier visit could be played, or what it saved was too large."
        : null;
    default:
      return null;
  }
}

/** Puts a known cause before its symptom, adds the faults that play alone does not show, and says for whom. */
export function explain(evidence: Evidence, judgement: Judgement): Judgement {
  const untried = whyUntried(evidence, judgement);
  const weighed: Judgement = untried
    ? inconclusive(
        finding("note", "condition-untried", untried, "Try it by hand, or leave this condition out."),
        judgement.findings.filter(({ severity }) => severity !== "error"),
      )
    : weigh(evidence, judgement);
  const condition = evidence.circumstances?.condition;
  const isOwn =
    weighed.verdict === "broken" ? evidence.probes?.control?.plays !== false : weighed.verdict !== "playable";
  const title = evidence.browser && BROWSER_TITLES[evidence.browser];
  if (title && !weighed.summary.includes(title) && weighed.verdict !== "playable")
    return { ...weighed, summary: `In ${title}: ${weighed.summary}` };
  return condition && isOwn
    ? { ...weighed, summary: `For ${PLAYERS[condition]}: ${weighed.summary}` }
    : weighed;
}
