import type { ReactNode } from "react";
import type { Report } from "@/core/evidence/report";
import { coverageFacts, REACHED_LEAD, reachedWords } from "@/core/reporting/words";
import { capitalise } from "../ui/format";
import { Section } from "../ui/section";
import { ScreenMap } from "./screen-map";

export function Reached({ report, evidenceUrl }: { report: Report; evidenceUrl: string }): ReactNode {
  const { reached, coverage, map } = report;
  if (!coverage && !map?.screens.length) return null;
  const facts = [
    ["Reached", capitalise(reachedWords(reached))],
    ...(coverage ? coverageFacts(coverage) : []),
  ];
  return (
    <Section title="What was reached" lead={REACHED_LEAD}>
      <div className="card space-y-4 p-4">
        <dl className="flex flex-wrap gap-x-8 gap-y-2">
          {facts.map(
            ([name, value]) =>
              value && (
                <div key={name}>
                  <dt className="text-muted text-xs">{name}</dt>
                  <dd className="font-semibold text-base tabular-nums">{value}</dd>
                </div>
              ),
          )}
        </dl>
        {map && <ScreenMap map={map} evidenceUrl={evidenceUrl} />}
      </div>
    </Section>
  );
}
