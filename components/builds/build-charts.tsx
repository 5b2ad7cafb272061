import type { ReactNode } from "react";
import { shortCommit } from "@/core/builds/revision";
import { oneLine } from "@/core/text/text";
import type { Outputs } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ChartCard } from "../dashboard/chart-card";
import type { Chart } from "../dashboard/charts";
import { formatBytes, formatDuration } from "../ui/format";

type Key = "bytes" | "firstFrameMs" | "frameCostMs";

function line(title: string, key: Key, label: string, format: Chart["format"]): Chart<Key> {
  return { title, kind: "lines", series: [{ key, label, colour: "var(--color-accent)" }], format };
}

const CHARTS = [
  line("Size", "bytes", "The zip", formatBytes),
  line("Load time", "firstFrameMs", "To the first picture", formatDuration),
  line("Frame cost", "frameCostMs", "Processor time", (ms) => `${Math.round(ms * 100) / 100} ms`),
];

export function BuildCharts({ figures }: { figures: Outputs["builds"]["figures"] }): ReactNode {
  const workspace = useWorkspace();
  const byId = new Map(figures.map((build) => [build.id, build]));
  const periods = figures.map((build) => ({ ...build, from: build.id, to: build.id }));
  const total = periods.at(-1);
  const labelOf = (id: string): string => {
    const { commit, label = "" } = byId.get(id) ?? {};
    return commit ? shortCommit(commit) : oneLine(label, 16);
  };
  const hrefOf = ({ from }: { from: string }): string => {
    const runId = byId.get(from)?.runId;
    return runId ? `/${workspace}/runs/${runId}` : "#";
  };
  return (
    <div className="grid gap-4 lg:grid-cols-3">
      {total &&
        CHARTS.map((chart) => (
          <ChartCard
            key={chart.title}
            chart={chart}
            figures={{ periods, total }}
            labelOf={labelOf}
            totalLabel="Latest build"
            hrefOf={hrefOf}
          />
        ))}
    </div>
  );
}
