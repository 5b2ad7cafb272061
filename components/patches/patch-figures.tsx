import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useId } from "react";
import { FIGURE_NAMES, type FigureName } from "@/core/patches/figures";
import { plural } from "@/core/text/text";
import type { HealingFigures } from "../api/healing";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { formatCount } from "../ui/format";
import { Section } from "../ui/section";
import { percent, TYPE_NAMES } from "./patch-words";

const patches = (count: number): string => `${formatCount(count)} ${count === 1 ? "patch" : "patches"}`;

const CARDS: Record<FigureName, { label: string; isShare?: true; sample(size: number): string }> = {
  patches_proposed_24h: {
    label: "Proposed in 24 h",
    sample: (size) => `from ${plural(size, "template run")}`,
  },
  patches_applied_24h: { label: "Applied in 24 h", sample: (size) => `of ${patches(size)}` },
  patches_auto_adopted_24h: {
    label: "Auto-adopted in 24 h",
    sample: (size) => `of ${formatCount(size)} applied`,
  },
  patch_success_rate: {
    label: "Success rate",
    isShare: true,
    sample: (size) => `of ${plural(size, "later run")}`,
  },
  avg_patch_confidence: { label: "Mean confidence", isShare: true, sample: (size) => `of ${patches(size)}` },
  auto_adoption_rate: {
    label: "Auto-adoption rate",
    isShare: true,
    sample: (size) => `of ${formatCount(size)} applied`,
  },
  templates_improved: {
    label: "Templates improved",
    sample: (size) => `of ${formatCount(size)} with later runs`,
  },
  effectiveness: {
    label: "Effectiveness",
    isShare: true,
    sample: (size) => `of ${patches(size)} with later runs`,
  },
};

export function PatchFigures({ initialFigures }: { initialFigures: HealingFigures }): ReactNode {
  const workspace = useWorkspace();
  const { data: figures } = useQuery(
    useTRPC().healing.figures.queryOptions(
      { workspace },
      { initialData: initialFigures, refetchInterval: 30_000 },
    ),
  );
  // Tiles of zeros would say nothing to a workspace that has no patches.
  if (
    figures.inbox === 0 &&
    !figures.types.some(({ proposed, successRate }) => proposed.value || successRate.sampleSize)
  )
    return null;
  const lead = (
    <>
      For the whole workspace, over 7 days. Effectiveness is mean success rate times mean confidence.{" "}
      {figures.inbox > 0 && (
        <Link href={`/${workspace}/patches`} className="link">
          {patches(figures.inbox)} in the inbox
        </Link>
      )}
    </>
  );
  return (
    <Section title="How patches hold" lead={lead}>
      <dl className="grid grid-cols-2 gap-3 lg:grid-cols-4 lg:gap-4">
        {FIGURE_NAMES.map((name) => {
          const [{ label, isShare, sample }, { value, sampleSize }] = [CARDS[name], figures[name]];
          return (
            <div key={name} className="card px-4 py-3">
              <dt className="text-muted">{label}</dt>
              <dd className="font-semibold text-2xl tabular-nums">
                {isShare ? percent(value) : formatCount(value ?? 0)}
              </dd>
              <dd className="text-muted text-xs">{sample(sampleSize)}</dd>
            </div>
          );
        })}
      </dl>
      <div className="grid gap-4 pt-1 lg:grid-cols-2">
        <RateTable
          title="Top types"
          heads={["Type", "Proposed"]}
          whenEmpty="No patch has been proposed or followed in 7 days."
          rows={figures.types
            .filter(({ proposed, successRate }) => proposed.value || successRate.sampleSize)
            .map(({ type, proposed, successRate }) => ({
              name: TYPE_NAMES[type],
              count: proposed.value ?? 0,
              rate: successRate.value,
              runs: successRate.sampleSize,
            }))}
        />
        <RateTable
          title="Recommendations"
          heads={["Pattern", "Templates"]}
          whenEmpty="A pattern that holds in over 80% of five or more later runs shows here, and is preferred when a step fails."
          rows={figures.recommendations.map(({ pattern, templates, successRate, runs }) => ({
            name: pattern,
            count: templates,
            rate: successRate,
            runs,
          }))}
        />
      </div>
    </Section>
  );
}

interface TableProps {
  title: string;
  heads: [name: string, count: string];
  whenEmpty: string;
  rows: { name: string; count: number; rate: number | null; runs: number }[];
}

function RateTable({ title, heads, whenEmpty, rows }: TableProps): ReactNode {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId} className="card min-w-0 space-y-2 p-4">
      <h3 id={titleId} className="font-semibold">
        {title}
      </h3>
      {rows.length === 0 ? (
        <p className="text-muted">{whenEmpty}</p>
      ) : (
        <table className="w-full text-right tabular-nums">
          <thead className="text-muted text-xs">
            <tr className="*:py-1 *:font-medium *:not-first:pl-3">
              <th className="text-left">{heads[0]}</th>
              <th>{heads[1]}</th>
              <th>Success</th>
              <th>Later runs</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ name, count, rate, runs }) => (
              <tr key={name} className="border-t *:py-1.5">
                <td className="wrap-anywhere text-left font-medium">{name}</td>
                <td>{formatCount(count)}</td>
                <td>{percent(rate)}</td>
                <td>{formatCount(runs)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
