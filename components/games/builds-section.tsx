import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Game, useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { ErrorNote } from "../ui/error-note";
import { formatBytes } from "../ui/format";
import { Pill } from "../ui/pill";
import { Section } from "../ui/section";
import { TimeAgo } from "../ui/time-ago";

export function BuildsSection({ game }: { game: Game }): ReactNode {
  const { data, error } = useQuery(
    useTRPC().games.builds.queryOptions({ workspace: useWorkspace(), gameId: game.id }),
  );
  return (
    <Section title="Builds" lead="Checks play the current one. The last ten are kept.">
      <ErrorNote error={error} />
      <ul className="card divide-y empty:hidden">
        {data?.items.map(({ id, label, bytes, createdAt }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-4 px-4 py-2.5">
            <span className="wrap-anywhere font-medium">{label}</span>
            {id === game.buildId && <Pill tone="accent">Current</Pill>}
            <span className="ml-auto text-muted">
              {formatBytes(bytes)} · <TimeAgo time={createdAt} />
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
