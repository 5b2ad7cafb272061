import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { cellOf } from "@/core/catalogue/own-columns";
import type { Outputs } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ForWhom } from "../conditions/for-whom";
import { capitalise, formatTarget } from "../ui/format";
import { Frame } from "../ui/frame";
import { StatusBadge } from "../ui/status";
import { TagList } from "../ui/tag-list";
import { TimeAgo } from "../ui/time-ago";

interface Props {
  games: Outputs["catalogue"]["search"]["games"];
  projects: { id: string; name: string }[];
  /** Of the catalogue's own. They take the place of the devices. */
  columns: string[];
  selected: string[];
  disabled: boolean;
  /** Absent for someone who can change nothing. */
  onSelect?(ids: string[]): void;
}

export function CatalogueTable({ games, projects, columns, selected, disabled, onSelect }: Props): ReactNode {
  const workspace = useWorkspace();
  const chosen = new Set(selected);
  const tick = (label: string, ids: string[]): ReactNode => (
    <input
      type="checkbox"
      aria-label={label}
      disabled={disabled}
      className="block size-4 accent-action"
      checked={ids.every((id) => chosen.has(id))}
      onChange={({ target }) =>
        onSelect?.(
          target.checked ? [...new Set([...selected, ...ids])] : selected.filter((id) => !ids.includes(id)),
        )
      }
    />
  );
  return (
    <div className="card overflow-hidden">
      <table
        aria-label="Games"
        className="w-full table-fixed text-left [&_:is(td,th)]:py-2 [&_:is(td,th)]:pl-3"
      >
        <thead className="text-muted text-xs [&_th]:font-medium">
          <tr>
            {onSelect && (
              <td className="w-8">
                {tick(
                  "Select every game on this page",
                  games.map(({ id }) => id),
                )}
              </td>
            )}
            <th>Game</th>
            <th className="w-34">Status</th>
            <th className="w-36 max-md:hidden">Project</th>
            <th className={clsx("max-md:hidden", columns[0] ? "w-32" : "w-48")}>Tags</th>
            {columns.map((title, index) => (
              <th
                key={title}
                className={clsx("w-32 truncate", index > 0 ? "max-xl:hidden" : "max-sm:hidden")}
              >
                {title}
              </th>
            ))}
            {!columns[0] && <th className="w-36 max-xl:hidden">Devices</th>}
          </tr>
        </thead>
        <tbody>
          {games.map((game) => (
            <tr key={game.id} className={clsx("border-t", chosen.has(game.id) && "bg-accent-soft/50")}>
              {onSelect && <td>{tick(`Select ${game.name}`, [game.id])}</td>}
              <td>
                <div className="flex items-center gap-3">
                  <Frame src={game.thumbnailUrl} alt="" className="w-12 shrink-0 rounded-md max-sm:hidden" />
                  <div className="min-w-0">
                    <Link
                      href={`/${workspace}/games/${game.id}`}
                      prefetch={false}
                      className="block truncate font-medium leading-6 hover:underline"
                    >
                      {game.name}
                    </Link>
                    <p className="truncate text-muted text-xs">{formatTarget(game.target)}</p>
                    {game.runUrl && game.checkedAt && game.status !== "playable" && (
                      <a
                        href={new URL(game.runUrl).pathname}
                        className="block truncate text-xs leading-6 hover:underline"
                      >
                        <TimeAgo time={game.checkedAt} />: {game.reason}
                      </a>
                    )}
                  </div>
                </div>
              </td>
              <td>
                <StatusBadge status={game.status} />
                <ForWhom game={game} />
                {game.paused && <p className="text-muted text-xs">Paused</p>}
              </td>
              <td className="truncate text-muted max-md:hidden">
                {projects.find(({ id }) => id === game.projectId)?.name}
              </td>
              <td className="max-md:hidden">
                <TagList tags={game.tags} />
              </td>
              {columns.map((title, index) => (
                <td
                  key={title}
                  title={cellOf(game.columns, title)}
                  className={clsx("truncate tabular-nums", index > 0 ? "max-xl:hidden" : "max-sm:hidden")}
                >
                  {cellOf(game.columns, title)}
                </td>
              ))}
              {!columns[0] && (
                <td className="text-muted max-xl:hidden">{capitalise(game.devices.join(", "))}</td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
