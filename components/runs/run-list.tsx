import { useInfiniteQuery } from "@tanstack/react-query";
import { Activity } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { type RunPage, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import type { Filter, runParams } from "../filters/params";
import { buttonClass } from "../ui/button-class";
import { EmptyState } from "../ui/empty-state";
import { PagedList } from "../ui/paged-list";
import { refreshInterval } from "./refresh-interval";
import { RunRow } from "./run-row";

interface Props {
  initialRuns: RunPage;
  /** On a game's own page, where its name would only repeat. */
  gameId?: string;
  filter?: Filter<typeof runParams>;
}

export function RunList({ initialRuns, gameId, filter = {} }: Props): ReactNode {
  const workspace = useWorkspace();
  const query = useInfiniteQuery(
    useTRPC().runs.list.infiniteQueryOptions(
      { workspace, gameId, ...filter },
      {
        initialData: { pages: [initialRuns], pageParams: [null] },
        getNextPageParam: (page) => page.nextCursor,
        refetchInterval: ({ state }) =>
          refreshInterval(state.data?.pages[0]?.runs.flatMap((run) => [run, ...run.confirmations])),
      },
    ),
  );
  const runs = query.data.pages.flatMap((page) => page.runs);
  if (runs.length === 0) {
    const isFiltered = Object.keys(filter).length > 0;
    return (
      <EmptyState
        icon={Activity}
        title={isFiltered ? `No ${filter.verdict ?? "matching"} runs` : "No runs yet"}
        text={
          isFiltered
            ? "No run passes all of these filters."
            : "Every check of a game is kept here, with its evidence."
        }
      >
        <Link href={`/${workspace}${isFiltered ? "/runs" : ""}`} className={buttonClass()}>
          {isFiltered ? "Show all runs" : "Go to the games"}
        </Link>
      </EmptyState>
    );
  }
  return (
    <PagedList label="Runs" more="Show older runs" query={query}>
      {runs.map((run) => (
        <RunRow key={run.id} run={run} showGame={!gameId} />
      ))}
    </PagedList>
  );
}
