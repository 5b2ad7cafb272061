import { judgedParts } from "@/core/audits/judged-report";
import { unmeasuredIn } from "@/core/checks/browsers";
import type { InteractionOutcome } from "@/core/engine/plan";
import type { Evidence } from "@/core/evidence/evidence";
import { PHASES } from "@/core/evidence/progress";
import type { PhaseResult, Report, Verdict } from "@/core/evidence/report";
import { reportedPatches } from "@/core/healing/proof";
import { type Model, usageOf } from "@/core/model/model";
import { statusOf } from "@/core/model/opinion";
import type { Journal } from "./journal/journal";

function playOutcome(
  step: InteractionOutcome,
  { session, template }: Evidence,
  verdict: Verdict,
  phases: PhaseResult[],
): InteractionOutcome {
  if (!session) return step;
  const isFault = verdict === "broken" && !template?.steps.some(({ failure }) => failure);
  const phasesMs = phases
    .filter(({ name }) => name === "discovery" || name === "exploration")
    .reduce((sum, { durationMs }) => sum + durationMs, 0);
  const durationMs = template?.steps.reduce((left, other) => left - other.durationMs, phasesMs) ?? phasesMs;
  const before = session.checkpoints[0]?.picture ?? null;
  return {
    ...step,
    status: !session.search.proved || isFault ? "failed" : step.opinion ? statusOf(step.opinion) : "passed",
    attempts: 1,
    durationMs: Math.max(0, durationMs),
    before,
    after: step.after ?? session.picture,
  };
}

/** The public report: the judgement of the evidence, with the run's account of itself. */
export function buildReport(
  target: string,
  evidence: Evidence,
  journal: Journal,
  phases: PhaseResult[],
  clip: string | null,
  model?: Model,
): Report {
  const judged = judgedParts(evidence);
  const { verdict } = judged;
  const { session, load } = evidence;
  const { host, condition } = evidence.circumstances ?? {};
  const controls = session?.search.proved ? session.controls : [];
  const inPlay = verdict === "broken" ? undefined : controls.at(-1)?.evidence[1];
  return {
    version: 1,
    target,
    ...judged,
    method: session?.method ?? "none",
    durationMs: journal.elapsedMs,
    phases: PHASES.map(
      (name) =>
        phases.find((phase) => phase.name === name) ?? {
          name,
          status: "skipped",
          attempts: 0,
          durationMs: 0,
        },
    ),
    controls: controls.map(({ kind, input, confidence, evidence }) => ({
      kind,
      input,
      confidence,
      evidence,
    })),
    steps:
      evidence.template?.steps.map((step) =>
        step.op === "play" ? playOutcome(step, evidence, verdict, phases) : step,
      ) ?? [],
    patches: reportedPatches(evidence.template),
    seed: evidence.seed,
    device: evidence.device,
    browser: { name: evidence.browser ?? "chromium", version: evidence.browserVersion },
    ...(evidence.browser && { unmeasured: unmeasuredIn(evidence.browser) }),
    depth: evidence.depth,
    ...(host && { host: host.name }),
    ...(condition && { condition }),
    ...(model && {
      model: {
        name: model.name,
        usage: usageOf(model.calls),
        foundWayIn: evidence.vision?.wayIn !== undefined,
        review: evidence.vision?.review ?? null,
      },
    }),
    engine: load?.engine ?? null,
    route: session?.route.steps ?? [],
    played: { gameMs: session?.play?.gameMs ?? 0, wallMs: session?.play?.wallMs ?? 0 },
    film: journal.film,
    thumbnail:
      inPlay ??
      session?.picture ??
      evidence.template?.steps.findLast(({ after }) => after)?.after ??
      load?.picture ??
      null,
    clip,
    secretsInPictures: evidence.secretsInPictures ?? false,
    actions: journal.actions,
    decisions: journal.decisions,
    log: journal.entries,
  };
}
