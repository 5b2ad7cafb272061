import { Brain, Hand, type LucideIcon, NotebookPen } from "lucide-react";
import type { ReactNode } from "react";
import type { Hint, ProgressEvent } from "@/core/evidence/progress";
import type { Run } from "../api/trpc";
import { capitalise, formatClock } from "../ui/format";
import { Frame } from "../ui/frame";
import { StatusBadge, statusOf } from "../ui/status";
import { useNow } from "../ui/use-now";
import { PhaseSteps } from "./phase-steps";
import { phaseStates } from "./progress-state";

const HINT_ICONS: Record<Hint, LucideIcon> = { thinking: Brain, acting: Hand, summarizing: NotebookPen };

interface Props {
  run: Run;
  events: ProgressEvent[];
  pictureUrl: string | undefined;
}

export function LivePanel({ run, events, pictureUrl }: Props): ReactNode {
  // A run that went back to the queue starts over, so what it said before no longer holds.
  const current = run.status === "queued" && run.attempt > 0 ? events.slice(0, 1) : events;
  const latest = current.at(-1);
  if (!latest) return null;
  const HintIcon = HINT_ICONS[latest.hint];
  const stored = current.findLast((event) => event.evidence?.screenshotUrl)?.evidence?.screenshotUrl;
  const actions = run.records?.actions.slice(-3) ?? [];
  return (
    <section aria-label="Progress" className="card overflow-hidden">
      <div className="grid md:grid-cols-2">
        <Frame src={pictureUrl ?? stored} alt="What the browser shows now" className="size-full" />
        <div className="flex min-w-0 flex-col gap-4 p-5">
          <div className="flex items-center justify-between">
            <StatusBadge status={statusOf(run)} />
            <Stopwatch since={run.startedAt ?? run.createdAt} />
          </div>
          <div role="status" className="min-h-20">
            <p className="flex items-center gap-1.5 font-medium text-accent">
              <HintIcon className="size-4" />
              {capitalise(latest.hint)}
            </p>
            <p className="wrap-anywhere mt-1 line-clamp-3 font-semibold text-lg leading-snug tracking-tight">
              {latest.message}
            </p>
          </div>
          <ol aria-label="Latest actions" className="mt-auto space-y-1.5 text-muted text-xs">
            {actions.map((action, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: records have no identity, and rows hold no state.
              <li key={index} className="truncate">
                <span className="text-ink">{action.action}</span> · {action.outcome}
              </li>
            ))}
          </ol>
          <div
            role="progressbar"
            aria-label="Progress of the run"
            aria-valuenow={latest.progress}
            className="h-1.5 overflow-hidden rounded-full bg-sunken"
          >
            <div
              className="h-full min-w-2 rounded-full bg-accent transition-[width] duration-700"
              style={{ width: `${latest.progress}%` }}
            />
          </div>
        </div>
      </div>
      <PhaseSteps phases={phaseStates(current)} />
    </section>
  );
}

function Stopwatch({ since }: { since: string }): ReactNode {
  const now = useNow(100);
  return (
    <span role="timer" aria-label="Elapsed time" className="font-medium text-muted tabular-nums">
      {formatClock(now ? now - Date.parse(since) : 0)}
    </span>
  );
}
