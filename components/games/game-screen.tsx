"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Package, Play } from "lucide-react";
import Link from "next/link";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { type Game, type Project, type RunPage, useTRPC } from "../api/trpc";
import { useOpenRun } from "../api/use-open-run";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { CarriedState } from "../conditions/carried-state";
import { ForWhom } from "../conditions/for-whom";
import { MutedGameNote } from "../incidents/muting-note";
import { HealingMark } from "../runs/healing-mark";
import { refreshInterval } from "../runs/refresh-interval";
import { RunList } from "../runs/run-list";
import { BadgeSection } from "../share/badge-section";
import { GameTemplate } from "../templates/game-template";
import { Button } from "../ui/button";
import { buttonClass } from "../ui/button-class";
import { ErrorNote } from "../ui/error-note";
import { Frame } from "../ui/frame";
import { PageHeader } from "../ui/page-header";
import { Section } from "../ui/section";
import { StatusBadge } from "../ui/status";
import { TabPanel, Tabs } from "../ui/tabs";
import { TagList } from "../ui/tag-list";
import { TimeAgo } from "../ui/time-ago";
import { CredentialsForm } from "./credentials-form";
import { GameSettingsForm } from "./game-settings-form";
import { HistoryBar } from "./history-bar";
import { latestJudged, latestPicture } from "./latest-run";
import { GameNotes, SetAside } from "./set-aside";
import { hasAddress, TargetLink } from "./target-link";
import { UploadButton } from "./upload-button";

interface Props {
  initialGame: Game;
  initialRuns: RunPage;
  projects: Project[];
}

export function GameScreen({ initialGame, initialRuns, projects }: Props): ReactNode {
  const trpc = useTRPC();
  const workspace = useWorkspace();
  const input = { workspace, gameId: initialGame.id };
  const { data: game } = useQuery(
    trpc.games.get.queryOptions(input, {
      initialData: initialGame,
      refetchInterval: ({ state }) => refreshInterval(state.data?.history),
    }),
  );
  const { opening, openRun } = useOpenRun();
  const start = useMutation(trpc.runs.start.mutationOptions({ onSuccess: openRun }));
  const canEdit = useCan("games:write");
  const isUploaded = !game.isSample && !hasAddress(game.target);
  const judged = latestJudged(game);
  const canChooseTemplate = useCan("templates:write");
  const canSetAside = useCan("catalogue:write");
  const tabs = [
    "runs",
    "settings",
    canChooseTemplate && "template",
    hasAddress(game.target) && "credentials",
    "badge",
  ].filter((name) => name !== false);
  const [asked, setTab] = useQueryState("tab");
  const tab = tabs.find((name) => canEdit && name === asked) ?? "runs";

  return (
    <>
      <div className="space-y-5">
        <PageHeader
          title={game.name}
          back={{ href: `/${workspace}`, label: "Games" }}
          lead={
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
              <TargetLink target={game.target} />
              <TagList tags={game.tags} />
            </div>
          }
        >
          {!game.isSample && (
            <Link href={`/${workspace}/games/${game.id}/builds`} className={buttonClass()}>
              <Package className="size-4" />
              Builds
            </Link>
          )}
          {canSetAside && <SetAside game={game} />}
          {canEdit && isUploaded && <UploadButton gameId={game.id} />}
          {canEdit && (
            <Button
              variant="primary"
              icon={Play}
              busy={start.isPending || opening}
              onClick={() => start.mutate({ ...input, device: judged?.device })}
            >
              Check now
            </Button>
          )}
        </PageHeader>
        <ErrorNote error={start.error} />
        <MutedGameNote gameId={game.id} />
        <GameNotes game={game} />
        <div className="card grid gap-5 p-5 sm:grid-cols-[15rem_1fr]">
          <Frame src={latestPicture(game)} alt="The game's latest picture" className="rounded-lg" />
          <div className="flex min-w-0 flex-col justify-between gap-4">
            {judged ? (
              <div className="space-y-2">
                <p className="flex items-center gap-2 text-muted">
                  <StatusBadge status={game.status} />
                  <ForWhom game={game} />
                  <HealingMark run={judged} />
                  <TimeAgo time={judged.createdAt} />
                </p>
                <p className="wrap-anywhere text-base">
                  {game.status === "verified" && "The last check says: "}
                  {judged.summary}
                </p>
                <Link href={`/${workspace}/runs/${judged.id}`} className="link inline-block">
                  See the evidence
                </Link>
              </div>
            ) : (
              <div className="space-y-2">
                <StatusBadge status={game.status} />
                <p className="text-muted">
                  {isUploaded && !game.buildId
                    ? "Only candidates have been uploaded so far. The first build of the main branch gives the game its status."
                    : `No verdict yet.${canEdit ? " Press Check now, or give it a schedule." : ""}`}
                </p>
              </div>
            )}
            <HistoryBar history={game.history} />
          </div>
        </div>
        <dl className="flex flex-wrap gap-x-8 gap-y-2 empty:hidden">
          {Object.entries(game.columns).map(([title, cell]) => (
            <div key={title} className="wrap-anywhere max-w-sm">
              <dt className="text-muted text-xs">{title}</dt>
              <dd>{cell}</dd>
            </div>
          ))}
        </dl>
      </div>
      {canEdit && (
        <Tabs
          label="Game"
          tabs={tabs}
          chosen={tab}
          onChoose={(next) => setTab(next === "runs" ? null : next)}
        />
      )}
      {/* Each stays mounted, so that what was typed in one outlasts a look at another. */}
      <TabPanel isShown={tab === "runs"}>
        {(game.history.length > 0 || initialRuns.runs.length > 0) && (
          <Section
            title="Runs"
            lead="Each is compared with the pinned run, or else with the last playable one."
          >
            <RunList initialRuns={initialRuns} gameId={game.id} />
          </Section>
        )}
      </TabPanel>
      {canEdit && (
        <>
          <TabPanel isShown={tab === "settings"}>
            <Section title="Settings" lead="They apply from the next run.">
              <GameSettingsForm game={game} projects={projects} />
            </Section>
            {game.carryState && <CarriedState gameId={game.id} />}
          </TabPanel>
          {canChooseTemplate && (
            <TabPanel isShown={tab === "template"}>
              <GameTemplate gameId={game.id} projects={projects} />
            </TabPanel>
          )}
          {hasAddress(game.target) && (
            <TabPanel isShown={tab === "credentials"}>
              <CredentialsForm key={game.target} game={game} />
            </TabPanel>
          )}
          <TabPanel isShown={tab === "badge"}>
            <BadgeSection gameId={game.id} />
          </TabPanel>
        </>
      )}
    </>
  );
}
