import clsx from "clsx";
import type { ReactNode } from "react";
import { findingCodesOf } from "@/core/catalogue/figures";
import type { Method, Report } from "@/core/evidence/report";
import { isHealed } from "@/core/patches/status";
import { METHOD_WORDS, reachedWords } from "@/core/reporting/words";
import type { Run } from "../api/trpc";
import { HealingMark } from "../runs/healing-mark";
import { capitalise, formatDuration } from "../ui/format";
import { Figure } from "../ui/frame";
import { LocalTime } from "../ui/local-time";
import { STATUS_LOOKS, StatusIcon, statusOf } from "../ui/status";
import { Clip } from "./clip";
import { PhaseSteps } from "./phase-steps";

const MEANINGS: Record<Method, string> = {
  twin: "The same moment was reached with each input and without it.",
  statistical: "This game does not repeat exactly, so spells of input were compared with idle ones.",
  none: "No input was put to the test.",
};
const SHORT_PROOF =
  "Every file and answer was as in the last full check, so this run has that check's verdict.";

type Judged = Pick<
  Run,
  "status" | "verdict" | "summary" | "report" | "thumbnail" | "evidenceUrl" | "gameName"
> &
  Partial<Pick<Run, "prunedAt">>;

export function VerdictPanel({ run }: { run: Judged }): ReactNode {
  const status = statusOf(run);
  const { report } = run;
  const pictured = report?.clip ?? run.thumbnail;
  return (
    <section aria-label="Verdict" className="card overflow-hidden">
      <div className={clsx("grid gap-6 p-5 sm:p-6", pictured && "md:grid-cols-[2fr_1fr]")}>
        <div className="flex min-w-0 flex-col gap-4">
          <h2
            className={clsx(
              "flex flex-wrap items-center gap-3 font-semibold text-2xl tracking-tight",
              STATUS_LOOKS[status].text,
            )}
          >
            <span className={clsx("grid size-11 place-items-center rounded-xl", STATUS_LOOKS[status].soft)}>
              <StatusIcon status={status} className="size-6" />
            </span>
            {capitalise(status)}{" "}
            {report && (
              <HealingMark run={{ healed: isHealed(report), findingCodes: findingCodesOf(report) }} />
            )}
          </h2>
          <p className="wrap-anywhere text-pretty text-lg leading-snug">{run.summary}</p>
          {report ? (
            <Facts report={report} />
          ) : run.prunedAt ? (
            <p className="text-muted">
              This run's evidence was deleted because of its age, on <LocalTime time={run.prunedAt} />. Its
              report, pictures and logs are gone, so it cannot be replayed, shared or pinned.
            </p>
          ) : (
            <p className="text-muted">Press Check again to start a new run.</p>
          )}
        </div>
        {report?.clip ? (
          <Clip
            src={`${run.evidenceUrl}/${report.clip}`}
            still={run.thumbnail && `${run.evidenceUrl}/${run.thumbnail}`}
            caption="The moments up to the failure"
          />
        ) : (
          pictured && (
            <Figure
              src={`${run.evidenceUrl}/${pictured}`}
              subject={run.gameName}
              caption="As the browser saw it"
            />
          )
        )}
      </div>
      {report && <PhaseSteps phases={report.phases} />}
    </section>
  );
}

function Facts({ report }: { report: Report }): ReactNode {
  const isShort = report.kind === "short";
  const facts = {
    Confidence: `${Math.round(report.confidence)}%`,
    "Tested by": isShort ? "A short proof" : METHOD_WORDS[report.method],
    Took: formatDuration(report.durationMs),
    Engine: report.engine,
    Reached: capitalise(reachedWords(report.reached)),
  };
  return (
    <div className="mt-auto space-y-2">
      <dl className="flex flex-wrap gap-x-8 gap-y-2">
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt className="text-muted text-xs">{name}</dt>
                <dd className="wrap-anywhere font-semibold text-base tabular-nums">{value}</dd>
              </div>
            ),
        )}
      </dl>
      <p className="text-muted text-xs">{isShort ? SHORT_PROOF : MEANINGS[report.method]}</p>
    </div>
  );
}
