import clsx from "clsx";
import type { ReactNode } from "react";
import type { RunSummary } from "../api/trpc";
import { type RunStatus, statusOf } from "../ui/status";

const SLOTS = Array.from({ length: 20 }, (_, index) => 19 - index);

// Height, hatching and outline repeat what the colour says.
const BARS: Record<RunStatus, string> = {
  playable: "h-full bg-good",
  degraded: "h-1/2 bg-warn",
  broken: "hatched h-full bg-bad",
  inconclusive: "h-full border border-muted",
  cancelled: "h-1/3 border border-muted",
  queued: "h-full border border-accent border-dashed",
  running: "h-full border border-accent border-dashed",
};

/** The latest runs, oldest on the left. */
export function HistoryBar({ history }: { history: RunSummary[] }): ReactNode {
  const statuses = history.map(statusOf);
  return (
    <div
      role="img"
      aria-label={`Latest runs, newest first: ${statuses.join(", ") || "none"}`}
      className="flex h-5 gap-0.5"
    >
      {SLOTS.map((age) => (
        <span key={age} title={statuses[age]} className="flex flex-1 items-end rounded-xs bg-sunken">
          {statuses[age] && <span className={clsx("w-full rounded-xs", BARS[statuses[age]])} />}
        </span>
      ))}
    </div>
  );
}
