"use client";

import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Package } from "lucide-react";
import type { ReactNode } from "react";
import { BUILDS_KEPT } from "@/core/builds/kept-builds";
import { type Game, type Outputs, useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { hasAddress } from "../games/target-link";
import { UploadButton } from "../games/upload-button";
import { refreshInterval } from "../runs/refresh-interval";
import { EmptyState } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { PagedList } from "../ui/paged-list";
import { Section } from "../ui/section";
import { BuildCharts } from "./build-charts";
import { BuildRow } from "./build-row";
import { GateForm } from "./gate-form";

interface Props {
  initial: { game: Game; builds: Outputs["builds"]["list"]; figures: Outputs["builds"]["figures"] };
}

export function BuildsScreen({ initial }: Props): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const canEdit = useCan("builds:write");
  const input = { workspace, gameId: initial.game.id };
  const query = useInfiniteQuery(
    trpc.builds.list.infiniteQueryOptions(input, {
      initialData: { pages: [initial.builds], pageParams: [null] },
      getNextPageParam: (page) => page.nextCursor,
      refetchInterval: ({ state }) =>
        refreshInterval(state.data?.pages[0]?.items.flatMap(({ runs }) => runs)),
    }),
  );
  const builds = query.data.pages.flatMap(({ items }) => items);
  const refetchInterval = refreshInterval(builds.flatMap(({ runs }) => runs));
  const { data: game } = useQuery(
    trpc.games.get.queryOptions(input, { initialData: initial.game, refetchInterval }),
  );
  const { data: figures } = useQuery(
    trpc.builds.figures.queryOptions(input, { initialData: initial.figures, refetchInterval }),
  );
  const lead = hasAddress(game.target)
    ? "Each upload is a candidate: it is compared with the game at its address, and changes nothing about it."
    : "Only the main branch moves the game's status and baseline. Any other build is a candidate, and is compared with main.";

  return (
    <>
      <PageHeader
        title={`Builds of ${game.name}`}
        lead={lead}
        back={{ href: `/${workspace}/games/${game.id}`, label: "Runs and settings" }}
      >
        {canEdit && <UploadButton gameId={game.id} />}
      </PageHeader>
      {figures.length > 1 && <BuildCharts figures={figures} />}
      {builds.length === 0 ? (
        <EmptyState
          icon={Package}
          title="No builds yet"
          text="Upload a zip, or have your pipeline send each build. A new API key comes with the commands for that."
        />
      ) : (
        <Section
          title="Every build"
          lead={`The zips of main's last ${BUILDS_KEPT} builds are kept, and of the last ${BUILDS_KEPT} candidates.`}
        >
          <PagedList label="Builds" more="Show older builds" query={query}>
            {builds.map((build) => (
              <BuildRow key={build.id} build={build} game={game} />
            ))}
          </PagedList>
        </Section>
      )}
      {canEdit && <GateForm game={game} />}
    </>
  );
}
