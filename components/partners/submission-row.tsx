import type { ReactNode } from "react";
import { REVIEW_WORDS, type Review } from "@/core/builds/review";
import type { Outputs } from "../api/trpc";
import { CONDITION_NAMES } from "../conditions/condition-names";
import { capitalise } from "../ui/format";
import { Pill, type Tone } from "../ui/pill";
import { isActive, StatusBadge, statusOf } from "../ui/status";
import { TimeAgo } from "../ui/time-ago";

type Submission = Outputs["uploadLinks"]["describe"]["submissions"][number];

const TONES: Record<Review, Tone> = { pending: "plain", approved: "good", rejected: "bad" };

export function pollFor(submissions: Submission[] = []): number {
  return submissions.some(({ runs }) => runs.some(isActive)) ? 2000 : 20_000;
}

interface Props {
  submission: Submission;
  reportUrl(runId: string): string;
  /** What can be done with it. */
  children?: ReactNode;
}

export function SubmissionRow({ submission, reportUrl, children }: Props): ReactNode {
  const { gameName, label, review, reviewNote, submittedBy, createdAt, runs } = submission;
  return (
    <li className="wrap-anywhere space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <span className="font-semibold">{gameName}</span>
        <span className="text-muted">{label}</span>
        {review && <Pill tone={TONES[review]}>{REVIEW_WORDS[review]}</Pill>}
        <span className="ml-auto text-muted">
          {submittedBy} · <TimeAgo time={createdAt} />
        </span>
      </div>
      {runs.map((run) => (
        <p key={run.id} className="flex flex-wrap items-center gap-2">
          <StatusBadge status={statusOf(run)} />
          {capitalise(run.device)}
          {run.condition && `, ${CONDITION_NAMES[run.condition]}`}
          {run.status === "completed" && (
            <a href={reportUrl(run.id)} className="link">
              See the report
            </a>
          )}
        </p>
      ))}
      {reviewNote && <p className="whitespace-pre-wrap rounded-lg bg-sunken px-3 py-2">{reviewNote}</p>}
      {children}
    </li>
  );
}
