import Link from "next/link";
import type { ReactNode } from "react";
import type { Game } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { formatTarget } from "../ui/format";
import { Frame } from "../ui/frame";
import { isActive, StatusBadge, statusOf } from "../ui/status";
import { TimeAgo } from "../ui/time-ago";
import { HistoryBar } from "./history-bar";
import { latestJudged, latestPicture } from "./latest";

export function GameCard({ game }: { game: Game }): ReactNode {
  const workspace = useWorkspace();
  const shown = game.history.find(isActive) ?? latestJudged(game) ?? game.history[0];
  return (
    <li className="card relative min-w-0 overflow-hidden hover:border-line-strong has-focus-visible:outline-2 has-focus-visible:outline-accent">
      <Frame src={latestPicture(game)} alt="" />
      <div className="space-y-3 p-4">
        <div className="flex items-start justify-between gap-3">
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
            <p className="truncate text-muted text-xs">{formatTarget(game.target)}</p>
          </div>
          {shown && <StatusBadge status={statusOf(shown)} />}
        </div>
        <HistoryBar history={game.history} />
        <p className="flex justify-between gap-3 text-muted text-xs">
          <span className="truncate">{game.projectName}</span>
          {shown && <TimeAgo time={shown.createdAt} />}
        </p>
      </div>
    </li>
  );
}
