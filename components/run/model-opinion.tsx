import type { ReactNode } from "react";
import type { ModelUsage } from "@/core/model/model";
import type { ModelReport, Review } from "@/core/model/opinion";
import { plural } from "@/core/text/text";
import { capitalise, formatDollars } from "../ui/format";
import { Figure } from "../ui/frame";
import { Section } from "../ui/section";

interface Props {
  model: ModelReport | undefined;
  evidenceUrl: string;
  showsUsage?: boolean;
}

function describeUsage({ calls, inputTokens, outputTokens, cost }: ModelUsage): string {
  if (calls === 0) return "No call was made for this run.";
  const price = cost === null ? "no prices set" : formatDollars(cost);
  return [plural(calls, "call"), plural(inputTokens + outputTokens, "token"), price].join(" · ");
}

export function ModelOpinion({ model, evidenceUrl, showsUsage }: Props): ReactNode {
  if (!model) return null;
  const { name, usage, foundWayIn, review } = model;
  if (!review && !foundWayIn && !(showsUsage && usage.calls > 0)) return null;
  return (
    <Section
      title="Model's opinion"
      lead={
        <span className="wrap-anywhere">
          What {name} thinks. It is not a measurement, and it can be wrong.
        </span>
      }
    >
      <div className="card wrap-anywhere divide-y divide-dashed border-line-strong border-dashed *:p-4">
        {foundWayIn && <p>The model found the way into play. Whether the game responds was then measured.</p>}
        {review ? (
          <ReviewParts review={review} evidenceUrl={evidenceUrl} />
        ) : (
          <p className="text-muted">It wrote no review.</p>
        )}
        {showsUsage && <p className="text-muted text-xs tabular-nums">{describeUsage(usage)}</p>}
      </div>
    </Section>
  );
}

function ReviewParts({ review, evidenceUrl }: { review: Review; evidenceUrl: string }): ReactNode {
  const remarks = [
    ...review.scores.map(({ name, score, reason, frames }) => ({
      title: `${capitalise(name)}: ${score} of 100`,
      text: reason,
      frames,
    })),
    ...review.faults.map(({ description, frames }, index) => ({
      title: `Possible fault ${index + 1}`,
      text: description,
      frames,
    })),
  ];
  // A picture has one letter wherever it is cited. The model's words may number them in another order.
  const cited = [...new Set(remarks.flatMap(({ frames }) => frames))];
  return (
    <>
      <div className="space-y-1">
        <p>{review.summary}</p>
        {review.reused && <p className="text-muted text-xs">Written for an earlier run of the same files.</p>}
      </div>
      {remarks.map(({ title, text, frames }) => (
        <div key={title} className="flex flex-wrap items-start gap-4">
          <div className="min-w-0 flex-1 basis-64 space-y-1">
            <h3 className="font-medium tabular-nums">{title}</h3>
            <p className="text-muted">{text}</p>
          </div>
          <div className="grid w-full grid-cols-3 gap-3 empty:hidden sm:w-96">
            {frames.map((path) => (
              <Figure
                key={path}
                src={`${evidenceUrl}/${path}`}
                caption={`Frame ${String.fromCharCode(65 + cited.indexOf(path))}`}
                subject={title}
              />
            ))}
          </div>
        </div>
      ))}
    </>
  );
}
