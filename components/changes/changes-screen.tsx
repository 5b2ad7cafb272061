"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Inbox, X } from "lucide-react";
import type { ReactNode } from "react";
import { CHANGE_STATUSES, type ChangeStatus, OPEN_CHANGES } from "@/core/changes/changes";
import type { FilterChoices } from "../api/monitoring";
import { type Outputs, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { GameFilters } from "../filters/game-filters";
import { changeParams, type Filter } from "../filters/params";
import { useFilters } from "../filters/use-filters";
import { Chip } from "../ui/chip";
import { EmptyState } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { PagedList } from "../ui/paged-list";
import { SelectableRow, SelectionBar, useSelection } from "../ui/selection";
import { ChangeRow, DecideButtons } from "./change-row";

const VIEWS: Record<ChangeStatus, [name: string, meaning: string]> = {
  pending: [
    "Waiting",
    "A game shows here when it calls a new site, opens a window, or looks different after a release.",
  ],
  rejected: ["Rejected", "A rejected change stays here for as long as the game still has it."],
  approved: ["Approved", "An approved change becomes part of what the game is known to do."],
  gone: ["Gone again", "A change moves here when a later check no longer finds it."],
};

interface Props {
  filter: Filter<typeof changeParams>;
  initial: Outputs["changes"]["list"];
  choices: FilterChoices;
}

export function ChangesScreen({ filter, initial, choices }: Props): ReactNode {
  const workspace = useWorkspace();
  const [values, setValues] = useFilters(changeParams);
  const query = useInfiniteQuery(
    useTRPC().changes.list.infiniteQueryOptions(
      { ...filter, workspace },
      {
        initialData: { pages: [initial], pageParams: [null] },
        getNextPageParam: (page) => page.nextCursor,
        refetchInterval: 15_000,
      },
    ),
  );
  const changes = query.data.pages.flatMap(({ items }) => items);
  const status = filter.status ?? "pending";
  const selection = useSelection();
  const canSelect = useCan("changes:write") && OPEN_CHANGES.includes(status);
  return (
    <div className="space-y-5">
      <PageHeader title="Changes" lead="How games that still play differ from what was approved." />
      <div className="flex flex-wrap items-center gap-2">
        <nav aria-label="Filter by status" className="mr-auto flex flex-wrap gap-2">
          {CHANGE_STATUSES.map((one) => (
            <Chip key={one} aria-pressed={one === status} onClick={() => setValues({ status: one })}>
              {VIEWS[one][0]}
            </Chip>
          ))}
          {values.gameId && (
            <Chip aria-pressed onClick={() => setValues({ gameId: null })}>
              {changes[0]?.gameName ?? "One game"} <X className="size-3.5 shrink-0" />
            </Chip>
          )}
        </nav>
        <GameFilters choices={choices} values={values} onChange={setValues} />
      </div>
      {changes.length === 0 ? (
        <EmptyState icon={Inbox} title="Nothing here" text={VIEWS[status][1]} />
      ) : (
        <PagedList label="Changes" more="Show older changes" query={query}>
          {changes.map((change) => (
            <SelectableRow
              key={change.id}
              id={change.id}
              name={change.gameName}
              selection={canSelect ? selection : undefined}
            >
              <ChangeRow change={change} />
            </SelectableRow>
          ))}
        </PagedList>
      )}
      {canSelect && (
        <SelectionBar selection={selection} shown={changes} noun="change">
          {(chosen) => <DecideButtons chosen={chosen} />}
        </SelectionBar>
      )}
    </div>
  );
}
