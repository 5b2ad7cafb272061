import type { Evidence, Session } from "../evidence/evidence";
import type { Finding } from "../evidence/report";
import { confidenceFromAgreement } from "../maths/statistics";
import { shortSummary } from "../repeat/short-proof";
import { type Audit, type Diagnosis, finding, heeded, inconclusive, type Judgement } from "./audit";
import { findBlemishes } from "./blemishes";
import { auditBlockedAds } from "./blocked-ads";
import { calibrated } from "./calibration";
import { explain } from "./causes/explain";
import { findHealing, findUnreviewed } from "./healing";
import { auditStepsEnd, judgeSteps } from "./no-play";
import { weighOpinions } from "./opinions";
import { auditAwaitedWrite, auditFlood, auditOwnFailure, auditOwnLimits, explainNoWayIn } from "./own-limits";
import {
  auditContextLost,
  auditDeadInput,
  auditDeadPage,
  auditDeadStart,
  auditFatalError,
  auditStoppedLoop,
} from "./play";
import { auditLostEmbed, auditUnreachable, auditWall } from "./reach";
import { findRegressions } from "./regressions";
import {
  auditBlank,
  auditBlankAfterOpening,
  auditEndlessLoader,
  auditLostAsset,
  auditLostScript,
  auditStalledFile,
  auditStartError,
} from "./start-up";
import { auditSteps, hasPlay, untriedSteps } from "./steps";
import { auditTour, findTourBlemishes } from "./tour";
import { type Fault, isConfirmed } from "./witness";

/** The first audit that speaks decides. Our own limits come first, and a cause before its symptom. */
const AUDITS: Audit[] = [
  auditFlood,
  auditOwnFailure,
  auditWall,
  auditUnreachable,
  auditBlockedAds,
  auditSteps,
  auditStepsEnd,
  auditDeadPage,
  auditOwnLimits,
  auditLostEmbed,
  auditContextLost,
  auditLostScript,
  auditStalledFile,
  auditLostAsset,
  auditStartError,
  auditAwaitedWrite,
  auditEndlessLoader,
  auditFatalError,
  auditBlank,
  auditBlankAfterOpening,
  auditDeadStart,
  auditStoppedLoop,
  auditDeadInput,
  auditTour,
];

export function diagnose(evidence: Evidence): Diagnosis | null {
  for (const audit of AUDITS) {
    const diagnosis = audit(evidence);
    if (diagnosis) return diagnosis;
  }
  return null;
}

function unconfirmed({ finding: suspected }: Fault): Finding {
  return {
    ...finding(
      "note",
      "unconfirmed",
      "A fault showed once, and not again on the real clock.",
      "Check again. If it returns, look at the details.",
      {
        details: [suspected.message, ...(suspected.details ?? [])],
      },
    ),
    evidence: suspected.evidence,
  };
}

function unclearEnd({ picture }: Session): Finding {
  return finding(
    "note",
    "end-unclear",
    "Play began, but at its end Playproof could not tell whether input still worked.",
    "Look at the last picture. If time ran out, check again on a quieter machine or raise the limit for exploration.",
    { picture },
  );
}

/** A file's name at the start of a sentence keeps its letters. */
function asClause(sentence: string): string {
  return sentence.replace(/^(A|The|Each|One)\b(?= )/, (word) => word.toLowerCase());
}

function playable(evidence: Evidence, session: Session, notes: Finding[]): Judgement {
  const all = heeded(evidence, [
    ...findRegressions(evidence),
    ...findTourBlemishes(evidence),
    ...findBlemishes(evidence),
    ...notes,
  ]);
  const warnings = all.filter(({ severity }) => severity === "warning");
  const names = session.controls.map(({ gesture, kind }) =>
    kind === "key"
      ? gesture.input.replace(/^Key/, "")
      : kind === "move"
        ? "the mouse"
        : kind === "touch"
          ? "taps"
          : kind === "wheel"
            ? "the wheel"
            : `${kind}s`,
  );
  const controls = new Intl.ListFormat("en").format([...new Set(names)].slice(0, 4));
  return {
    verdict: warnings.length > 0 ? "degraded" : "playable",
    confidence: calibrated("playable", session.search.confidence),
    summary: warnings[0]
      ? `The game can be played, but ${asClause(warnings[0].message)}`
      : `The game loads, play starts, and it answers to ${controls || "input"}.`,
    findings: [...warnings, ...all.filter((entry) => !warnings.includes(entry))],
  };
}

/** The verdict, from the evidence alone. */
export function judge(evidence: Evidence): Judgement {
  const { short } = evidence;
  if (short && !evidence.ownFailure)
    return {
      verdict: short.verdict,
      confidence: short.confidence,
      findings: short.findings,
      summary: shortSummary(short),
    };
  const judgement = weighOpinions(evidence, explain(evidence, judgeAsPlayed(evidence)));
  const healing = heeded(evidence, findHealing(evidence));
  const unreviewed = findUnreviewed(evidence);
  if (unreviewed) return inconclusive(unreviewed, [...healing, ...judgement.findings]);
  const slowdown = judgement.verdict === "playable" && healing.find(({ severity }) => severity === "warning");
  return slowdown
    ? {
        ...judgement,
        verdict: "degraded",
        summary: slowdown.message,
        findings: [...healing, ...judgement.findings],
      }
    : { ...judgement, findings: [...judgement.findings, ...healing] };
}

/** The verdict on the steps as they were taken, whether or not they were patched. */
export function judgeAsPlayed(evidence: Evidence): Judgement {
  const diagnosis = diagnose(evidence);
  const { session, confirmation } = evidence;
  if (!diagnosis && (session?.search.proved || !hasPlay(evidence))) {
    const [untried] = untriedSteps(evidence);
    if (untried) {
      const message = `Step ${untried.index + 1} of the template could not be tried as a player would meet it.`;
      return inconclusive(
        finding("note", "unconfirmed", message, "Check again. If this repeats, move the step before play."),
      );
    }
    if (!hasPlay(evidence)) return judgeSteps(evidence);
    if (session?.play?.isUnclear && !session.gameOver) return inconclusive(unclearEnd(session));
  }
  if (!diagnosis) {
    return session?.search.proved
      ? playable(evidence, session, [])
      : inconclusive(explainNoWayIn(evidence).finding);
  }
  if (diagnosis.verdict === "inconclusive") return inconclusive(diagnosis.finding);
  if (isConfirmed(diagnosis, confirmation)) {
    return {
      verdict: "broken",
      confidence: calibrated(
        "broken",
        confidenceFromAgreement(diagnosis.observations + Number(confirmation !== null)),
      ),
      summary: diagnosis.finding.message,
      findings: [diagnosis.finding, ...heeded(evidence, findRegressions(evidence))],
    };
  }
  return confirmation?.session.search.proved
    ? playable(evidence, session?.search.proved ? session : confirmation.session, [unconfirmed(diagnosis)])
    : inconclusive(unconfirmed(diagnosis));
}
