import { useInfiniteQuery } from "@tanstack/react-query";
import { Activity, Pin } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Verdict } from "@/core/report";
import { type RunPage, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { buttonClass } from "../ui/button-class";
import { EmptyState } from "../ui/empty-state";
import { ErrorNote } from "../ui/error-note";
import { capitalise, formatDuration } from "../ui/format";
import { Frame } from "../ui/frame";
import { StatusBadge, statusOf } from "../ui/status";
import { TimeAgo } from "../ui/time-ago";
import { refreshInterval } from "./refresh-interval";

interface Props {
  initialRuns: RunPage;
  gameId?: string;
  verdict?: Verdict;
}

export function RunList({ initialRuns, gameId, verdict }: Props): ReactNode {
  const workspace = useWorkspace();
  const query = useInfiniteQuery(
    useTRPC().runs.list.infiniteQueryOptions(
      { workspace, gameId, verdict },
      {
        initialData: { pages: [initialRuns], pageParams: [null] },
        getNextPageParam: (page) => page.nextCursor,
        refetchInterval: ({ state }) => refreshInterval(state.data?.pages[0]?.runs),
      },
    ),
  );
  const runs = query.data.pages.flatMap((page) => page.runs);
  if (runs.length === 0) {
    return (
      <EmptyState
        icon={Activity}
        title={verdict ? `No ${verdict} runs` : "No runs yet"}
        text="Every check of a game is kept here, with its evidence."
      >
        <Link href={`/${workspace}`} className={buttonClass("primary")}>
          Check a game
        </Link>
      </EmptyState>
    );
  }
  return (
    <div className="space-y-3">
      <ErrorNote error={query.error} />
      <ul aria-label="Runs" className="card divide-y overflow-hidden">
        {runs.map((run) => (
          <RunRow key={run.id} run={run} showGame={!gameId} />
        ))}
      </ul>
      {query.hasNextPage && (
        <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Show older runs
        </Button>
      )}
    </div>
  );
}

function RunRow({ run, showGame }: { run: RunPage["runs"][number]; showGame: boolean }): ReactNode {
  const workspace = useWorkspace();
  return (
    <li>
      <Link
        href={`/${workspace}/runs/${run.id}`}
        prefetch={false}
        className="grid grid-cols-[5rem_minmax(0,1fr)] items-center gap-x-4 gap-y-1 p-3 -outline-offset-2 hover:bg-page sm:grid-cols-[5rem_minmax(0,1fr)_auto]"
      >
        <Frame src={run.thumbnailUrl} alt="" className="rounded-md max-sm:row-span-2" />
        <span className="space-y-1">
          <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <StatusBadge status={statusOf(run)} />
            {showGame && <span className="truncate font-semibold">{run.gameName}</span>}
            {run.pinned && (
              <span className="flex items-center gap-1 font-medium text-accent text-xs">
                <Pin className="size-3.5" /> Pinned baseline
              </span>
            )}
          </span>
          <span className="block truncate text-muted">{run.summary ?? "Open it to watch."}</span>
        </span>
        <span className="flex gap-x-2 gap-y-1 text-muted text-xs tabular-nums sm:flex-col sm:items-end sm:pr-1">
          <TimeAgo time={run.createdAt} />
          <span>
            {capitalise(run.device)}
            {run.durationMs !== null && ` · ${formatDuration(run.durationMs)}`}
          </span>
        </span>
      </Link>
    </li>
  );
}
