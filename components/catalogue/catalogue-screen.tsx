"use client";

import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { FileUp, Folder, Library, SearchX } from "lucide-react";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import { type ReactNode, useEffect, useState } from "react";
import { GAME_STATUSES } from "@/core/catalogue/game-status";
import type { FilterChoices } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useCan, useIsLimited } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { FilterSelect } from "../filters/filter-select";
import { GameFilters } from "../filters/game-filters";
import { catalogueParams, URL_KEYS } from "../filters/params";
import { SearchBox, useSettled } from "../forms/search-box";
import { UploadButton } from "../games/upload-button";
import { Button } from "../ui/button";
import { buttonClass } from "../ui/button-class";
import { EmptyState } from "../ui/empty-state";
import { ErrorNote } from "../ui/error-note";
import { capitalise } from "../ui/format";
import { PageHeader } from "../ui/page-header";
import { Pager } from "../ui/pager";
import { BulkBar } from "./bulk-bar";
import { CatalogueTable } from "./catalogue-table";

const REFRESH_MS = 15_000;

export function CatalogueScreen({ initialChoices }: { initialChoices: FilterChoices }): ReactNode {
  const trpc = useTRPC();
  const client = useQueryClient();
  const workspace = useWorkspace();
  const canEdit = useCan("games:write");
  const canImport = useCan("catalogue:write");
  const isLimited = useIsLimited();
  const [place, setPlace] = useQueryStates(catalogueParams, {
    urlKeys: { projectId: URL_KEYS.projectId, search: URL_KEYS.search },
  });
  const [selected, setSelected] = useState<string[]>([]);
  // An action must not reach games that are hidden. The filter also changes by Back, Forward and links.
  const view = JSON.stringify([place.search, place.projectId, place.tag, place.status]);
  const [selectedIn, setSelectedIn] = useState(view);
  if (selectedIn !== view) {
    setSelectedIn(view);
    setSelected([]);
  }
  useEffect(() => {
    const clear = (): void => setSelected([]);
    addEventListener("popstate", clear);
    return () => removeEventListener("popstate", clear);
  }, []);
  const search = useSettled(place.search ?? "");
  const filter = {
    workspace,
    search,
    projectId: place.projectId ?? undefined,
    tag: place.tag ?? undefined,
    status: place.status ?? undefined,
    sort: place.sort ?? undefined,
  };
  const { data: choices } = useQuery(
    trpc.dashboard.choices.queryOptions({ workspace }, { initialData: initialChoices }),
  );
  const { data, error, isPending, isPlaceholderData } = useQuery(
    trpc.catalogue.search.queryOptions(
      { ...filter, page: place.page ?? 1 },
      { placeholderData: keepPreviousData, refetchInterval: REFRESH_MS },
    ),
  );
  // Until the new filter's games arrive, the rows are those of the last one.
  const isSettled = !isPlaceholderData && search === (place.search ?? "");
  const selectAll = useMutation({
    mutationFn: (_view: string) => client.fetchQuery(trpc.catalogue.matchingIds.queryOptions(filter)),
    onSuccess: (ids, asked) => asked === view && setSelected(ids),
  });

  function narrow(change: Partial<typeof place>): void {
    void setPlace({ ...change, page: null });
  }

  const filtered = Boolean(search || place.projectId || place.tag || place.status);
  const importLink = canImport && (
    <Link href={`/${workspace}/catalogue/import`} className={buttonClass("primary")}>
      <FileUp className="size-4" />
      Import games
    </Link>
  );
  return (
    <div className="space-y-5">
      <PageHeader title="Catalogue" lead="Every game in this workspace.">
        {!isLimited && (
          <Link href={`/${workspace}/projects`} className={buttonClass()}>
            <Folder className="size-4" />
            Projects
          </Link>
        )}
        {canEdit && <UploadButton projectId={filter.projectId} />}
        {importLink}
      </PageHeader>
      <search className="flex flex-wrap gap-2">
        <SearchBox
          label="Search by name, address or tag"
          value={place.search ?? ""}
          onChange={(search) => narrow({ search: search || null })}
        />
        <FilterSelect
          label="Filter by status"
          all="All statuses"
          value={place.status}
          options={GAME_STATUSES.map((status) => [status, capitalise(status)])}
          onChange={(status) => narrow({ status })}
        />
        <GameFilters choices={choices} values={place} onChange={narrow} />
        {data?.columns[0] && (
          <FilterSelect
            label="Sort"
            all="By name"
            value={place.sort}
            options={data.columns.map((title) => [title, `By ${title}`])}
            onChange={(sort) => narrow({ sort })}
          />
        )}
      </search>
      <ErrorNote error={error ?? selectAll.error?.message} />
      {isPending && <p className="text-muted">Loading…</p>}
      {data?.total === 0 && filtered && (
        <EmptyState
          icon={SearchX}
          title="No game matches"
          text="Try other words, or look in every project and tag."
        >
          <Button onClick={() => narrow({ search: null, projectId: null, tag: null, status: null })}>
            Clear filters
          </Button>
        </EmptyState>
      )}
      {data?.total === 0 && !filtered && (
        <EmptyState
          icon={Library}
          title="No games yet"
          text={
            canEdit
              ? "Import a CSV or a list of addresses, or upload a zip of a build."
              : "Games appear here once a member adds them."
          }
        >
          {importLink}
        </EmptyState>
      )}
      {data && data.total > 0 && (
        <>
          <CatalogueTable
            games={data.games}
            columns={[...new Set([...(place.sort ? [place.sort] : []), ...data.columns])].slice(0, 2)}
            projects={choices.projects}
            selected={selected}
            onSelect={canEdit ? setSelected : undefined}
            disabled={!isSettled}
          />
          <Pager
            {...data}
            noun="game"
            onPage={(page) => setPlace({ page }, { history: "push", scroll: true })}
          />
        </>
      )}
      {canEdit && (
        <BulkBar
          gameIds={selected}
          total={data?.total ?? 0}
          projects={choices.projects}
          onSelectAll={() => selectAll.mutate(view)}
          onClear={() => setSelected([])}
        />
      )}
    </div>
  );
}
