import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { roundMs } from "@/core/schedule/pace";
import { plural } from "@/core/text/text";
import { type Outputs, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { NO_ANSWER } from "../ui/error-note";
import { formatDuration, formatMoment, formatSpan } from "../ui/format";
import { coverageOf, type ScheduleDraft, timetableOf } from "./schedule-draft";

export function SchedulePreview({ draft }: { draft: ScheduleDraft }): ReactNode {
  // A long list would not fit in a query's address, and needs no counting.
  const isList = draft.by === "games" && (draft.gameIds.length > 100 || draft.gameIds.length === 0);
  const input = {
    workspace: useWorkspace(),
    draft: { ...timetableOf(draft), covers: isList ? undefined : coverageOf(draft) },
  };
  const { data, error } = useQuery(
    useTRPC().schedules.preview.queryOptions(input, { placeholderData: keepPreviousData, retry: false }),
  );
  const spread =
    draft.repeat === "cron"
      ? `over ${plural(Number(draft.spread), "minute")}`
      : "evenly until the next round";
  return (
    <section aria-label="Preview" aria-live="polite" className="space-y-2 rounded-lg bg-sunken p-4">
      <h3 className="font-semibold">Next rounds</h3>
      {error && <p className="wrap-anywhere text-warn">{error.data ? error.message : NO_ANSWER}</p>}
      {data && !error && (
        <>
          <ol className="space-y-1 tabular-nums">
            {data.rounds.map((round) => (
              <li key={round}>{formatMoment(round, data.timeZone)}</li>
            ))}
          </ol>
          <p className="text-muted text-xs">
            {data.rounds.length === 0
              ? "The maintenance windows leave no time for checks."
              : `Each round checks ${plural(isList ? draft.gameIds.length : data.games, "game")}, spread ${spread}. Times are in ${data.timeZone}.`}
          </p>
          {!isList && data.nextAt && (
            <p>The first game's turn comes on {formatMoment(data.nextAt, data.timeZone)}.</p>
          )}
          <Forecast {...data} checks={isList ? draft.gameIds.length : data.checks} />
        </>
      )}
    </section>
  );
}

function Forecast({ pace, checks, intervalMs }: Outputs["schedules"]["preview"]): ReactNode {
  if (checks === 0) return null;
  if (!pace)
    return (
      <p className="text-muted text-xs">
        Once a game has been checked, this predicts how long a round takes.
      </p>
    );
  const needed = roundMs(pace, checks);
  return (
    <>
      <p>
        A round keeps {plural(pace.browsers, "browser")} busy for about{" "}
        {needed < 60_000 ? formatDuration(needed) : formatSpan(needed)}. That is from this workspace's last{" "}
        {plural(pace.checks, "check")}, which took {formatDuration(pace.checkMs)} each.
      </p>
      {needed > intervalMs && (
        <p className="rounded-lg bg-warn-soft px-3 py-2 text-warn">
          The workers cannot keep up: at this pace,{" "}
          {plural(Math.floor(intervalMs / pace.checkMs) * pace.browsers, "check")} fit between two rounds, and
          games will go stale. Check less often, choose the quick depth, or add workers. Rounds get shorter
          once games have passed, since one that has not changed needs only a short proof.
        </p>
      )}
    </>
  );
}
