import Link from "next/link";
import type { ReactNode } from "react";
import { describePatch, type ReportedPatch } from "@/core/healing/patch";
import { STATUS_AFTER } from "@/core/patches/status";
import { PatchMarks, PatchPictures } from "../patches/patch-parts";
import { Section } from "../ui/section";

interface Props {
  patches: ReportedPatch[];
  evidenceUrl: string;
  /** The page of each patch. A shared report has none. */
  hrefs?: string[];
}

export function RunPatches({ patches, evidenceUrl, hrefs = [] }: Props): ReactNode {
  if (patches.length === 0) return null;
  return (
    <Section title="Patches" lead="Repairs to the template, and what this run decided about each.">
      <ol className="card divide-y">
        {patches.map((patch, position) => {
          const [summary, href] = [describePatch(patch), hrefs[position]];
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: a report's patches never move
            <li key={position} className="grid gap-4 p-4 sm:grid-cols-[1fr_18rem]">
              <div className="wrap-anywhere min-w-0 space-y-2">
                <h3 className="font-medium">{summary}</h3>
                <PatchMarks {...patch} status={STATUS_AFTER[patch.decision.action]} />
                <p>
                  {patch.reason} <span className="text-muted">{patch.decision.reason}</span>
                </p>
                {href && (
                  <Link href={href} prefetch={false} className="link inline-block">
                    {patch.decision.action === "review" ? "Review the patch" : "See the diff"}
                  </Link>
                )}
              </div>
              <PatchPictures evidence={patch.evidence} evidenceUrl={evidenceUrl} subject={summary} />
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
