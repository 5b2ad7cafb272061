import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { plural } from "@/core/text/text";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { NO_ANSWER } from "../ui/error-note";
import { formatMoment } from "../ui/format";
import { coverageOf, type ScheduleDraft, timetableOf } from "./schedule-draft";

export function SchedulePreview({ draft }: { draft: ScheduleDraft }): ReactNode {
  // A long list would not fit in a query's address, and needs no counting.
  const isList = draft.by === "games";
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
        </>
      )}
    </section>
  );
}
