import Link from "next/link";
import type { ReactNode } from "react";
import type { Comparison } from "@/core/evidence/report";
import type { Run } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { Figure } from "../ui/frame";
import { Section } from "../ui/section";

export function BaselineComparison({ run, comparison }: { run: Run; comparison: Comparison }): ReactNode {
  const workspace = useWorkspace();
  const lead = run.baselineRunId && (
    <Link href={`/${workspace}/runs/${run.baselineRunId}`} className="link">
      Open the baseline run
    </Link>
  );
  return (
    <Section title="Since the baseline" lead={lead}>
      <div className="card divide-y">
        <div className="space-y-2 p-4">
          <h3 className="font-semibold">What changed</h3>
          {comparison.changes.length === 0 ? (
            <p className="text-muted">
              No change was found in its files, headers, outside scripts or browser.
            </p>
          ) : (
            <ul className="wrap-anywhere list-disc space-y-1 pl-5 marker:text-muted">
              {comparison.changes.map((change) => (
                <li key={change}>{change}</li>
              ))}
            </ul>
          )}
        </div>
        <ComparedPictures pictures={comparison.pictures} evidenceUrl={run.evidenceUrl} />
      </div>
    </Section>
  );
}

export function ComparedPictures({
  pictures,
  evidenceUrl,
}: Pick<Comparison, "pictures"> & { evidenceUrl: string }): ReactNode {
  return pictures.map(({ label, before, after, marked, changedShare }) => (
    <div key={`${label} ${after}`} className="space-y-2 p-4">
      <h3 className="wrap-anywhere font-semibold">
        {label} <span className="font-normal text-muted">· {describeShare(changedShare)}</span>
      </h3>
      <div className="grid grid-cols-3 gap-2 sm:gap-3">
        <Figure src={`${evidenceUrl}/${before}`} subject={label} caption="Baseline" />
        <Figure src={`${evidenceUrl}/${after}`} subject={label} caption="This run" />
        <Figure src={`${evidenceUrl}/${marked}`} subject={label} caption="The difference, marked" />
      </div>
    </div>
  ));
}

function describeShare(share: number): string {
  if (share === 0) return "looks the same";
  return `${share < 0.001 ? "under 0.1" : (share * 100).toFixed(1)}% of the picture differs`;
}
