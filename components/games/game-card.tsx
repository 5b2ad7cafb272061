import Link from "next/link";
import type { ReactNode } from "react";
import type { Game } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ForWhom } from "../conditions/for-whom";
import { HealingMark } from "../runs/healing-mark";
import { formatTarget } from "../ui/format";
import { Frame } from "../ui/frame";
import { isActive, StatusBadge, statusOf } from "../ui/status";
import { TimeAgo } from "../ui/time-ago";
import { HistoryBar } from "./history-bar";
import { latestJudged, latestPicture } from "./latest-run";

export function GameCard({ game }: { game: Game }): ReactNode {
  const workspace = useWorkspace();
  const active = game.history.find(isActive);
  const judged = latestJudged(game);
  const isTrouble = judged?.verdict === game.status && game.status !== "playable";
  const failsOn = isTrouble && game.devices.length > 1 && judged.device;
  const plan = game.paused
    ? "Paused"
    : game.plan
      ? game.plan.nextAt
        ? game.projectName
        : "Paused"
      : "Not scheduled";
  return (
    <li className="card relative flex min-w-0 flex-col overflow-hidden hover:border-line-strong has-focus-visible:outline-2 has-focus-visible:outline-accent">
      <Frame src={latestPicture(game)} alt="" className={game.status === "stale" ? "grayscale" : undefined} />
      <div className="flex flex-1 flex-col gap-2.5 border-t p-3">
        <div className="min-w-0">
          <h2 className="truncate font-semibold">
            <Link
              href={`/${workspace}/games/${game.id}`}
              prefetch={false}
              className="outline-none after:absolute after:inset-0"
            >
              {game.name}
            </Link>
          </h2>
          <p className="truncate text-muted text-xs">
            {failsOn && `On ${failsOn} · `}
            {formatTarget(game.target)}
          </p>
          <ForWhom game={game} />
          {isTrouble && <p className="wrap-anywhere mt-1 line-clamp-2 text-xs">{judged.summary}</p>}
        </div>
        {/* A run that waits never hides the status, or a long queue would hide the whole catalogue's. */}
        <div className="pointer-events-none absolute inset-x-2 top-2 flex flex-wrap justify-between gap-1">
          <StatusBadge status={game.status} />
          {active ? <StatusBadge status={statusOf(active)} /> : judged && <HealingMark run={judged} />}
        </div>
        <HistoryBar history={game.history} />
        <p className="flex justify-between gap-2 text-muted text-xs">
          <span className="truncate">{plan}</span>
          {judged && <TimeAgo time={judged.createdAt} />}
        </p>
      </div>
    </li>
  );
}
