import type { ReactNode } from "react";
import type { InteractionOutcome, StepFailure } from "@/core/engine/plan";
import type { StepOpinion } from "@/core/model/opinion";
import { capitalise, formatDuration } from "../ui/format";
import { Figure } from "../ui/frame";
import { Section } from "../ui/section";
import { type Status, StatusIcon } from "../ui/status";

const LOOKS: Record<InteractionOutcome["status"], Status> = {
  passed: "playable",
  healed: "degraded",
  failed: "broken",
  skipped: "unchecked",
};

const ANSWERS: Record<StepOpinion["answer"], string> = {
  yes: "Model's opinion: yes.",
  no: "Model's opinion: no.",
  "no-model": "Not judged.",
  unanswered: "The model gave no answer.",
};

interface Props {
  steps: InteractionOutcome[] | undefined;
  evidenceUrl: string;
  lead?: ReactNode;
}

export function Steps({ steps, evidenceUrl, lead }: Props): ReactNode {
  if (!steps?.length) return null;
  return (
    <Section title="Steps" lead={lead}>
      <ol className="card divide-y">
        {steps.map((step, position) => (
          <Step key={step.index} step={step} number={position + 1} evidenceUrl={evidenceUrl} />
        ))}
      </ol>
    </Section>
  );
}

function Step({
  step,
  number,
  evidenceUrl,
}: {
  step: InteractionOutcome;
  number: number;
  evidenceUrl: string;
}): ReactNode {
  const { status, description, durationMs, attempts, failure, opinion, results = [] } = step;
  const facts = [
    capitalise(status),
    durationMs > 0 && formatDuration(durationMs),
    attempts > 1 && `${attempts} tries`,
  ];
  const pictures = Object.entries({ Before: step.before, After: step.after ?? failure?.screenshot });
  return (
    <li className="flex flex-wrap items-start gap-4 p-4">
      <div className="flex min-w-0 flex-1 basis-64 gap-3">
        <StatusIcon status={LOOKS[status]} className="size-5" />
        <div className="wrap-anywhere min-w-0 flex-1 space-y-1">
          <h3 className="font-medium">
            {number}. {description}
          </h3>
          <p className="text-muted tabular-nums">{facts.filter(Boolean).join(" · ")}</p>
          {failure && <Failure failure={failure} />}
          {opinion && (
            <p className="border-line-strong border-l-2 border-dashed pl-3">
              <span className="font-medium">{ANSWERS[opinion.answer]}</span> {opinion.reason}
            </p>
          )}
          {results.length > 0 && (
            <ol aria-label="Results" className="list-inside list-decimal">
              {[...new Set(results)].map((result) => (
                <li key={result}>{result}</li>
              ))}
            </ol>
          )}
        </div>
      </div>
      <div className="grid w-full grid-cols-2 gap-3 empty:hidden sm:w-72">
        {pictures.map(
          ([caption, path]) =>
            path && (
              <Figure
                key={caption}
                src={`${evidenceUrl}/${path}`}
                caption={caption}
                subject={`Step ${number}`}
              />
            ),
        )}
      </div>
    </li>
  );
}

function Failure({ failure: { message, hint, candidates } }: { failure: StepFailure }): ReactNode {
  return (
    <div className="space-y-2 pt-1">
      <p className="text-bad">{message}</p>
      <p>{hint.message}</p>
      {candidates.length > 0 && (
        <table className="w-full max-w-md text-left text-xs">
          <thead className="text-muted">
            <tr className="*:py-1 *:font-medium">
              <th>Candidate</th>
              <th>Role</th>
              <th className="text-right">Score</th>
            </tr>
          </thead>
          <tbody>
            {candidates.map(({ ref, text, role, score }) => (
              <tr key={ref} className="border-t *:py-1">
                <td>{text}</td>
                <td>{role}</td>
                <td className="text-right tabular-nums">{score.toFixed(2)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
