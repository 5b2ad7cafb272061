import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Activity } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { PoolUse } from "../pool/pool-use";
import { formatCount } from "../ui/format";
import { Frame } from "../ui/frame";
import { Section } from "../ui/section";
import { TimeAgo } from "../ui/time-ago";

export function QueueUse({ initialActivity }: { initialActivity: Activity }): ReactNode {
  const workspace = useWorkspace();
  const { data: activity } = useQuery(
    useTRPC().dashboard.activity.queryOptions(
      { workspace },
      { initialData: initialActivity, refetchInterval: 5000 },
    ),
  );
  const { waiting, running, waitingSince, playing } = activity;
  const facts: [string, ReactNode][] = [
    ["Playing", formatCount(running)],
    ["Waiting", formatCount(waiting)],
    ["Oldest queued", waitingSince ? <TimeAgo key="since" time={waitingSince} /> : "–"],
  ];
  return (
    <Section title="Right now" lead="All of this workspace's checks, whatever the filters.">
      <div className="grid auto-cols-fr gap-4 lg:grid-flow-col">
        <div className="card flex flex-col gap-3 p-4">
          <h3 className="font-semibold">Queue</h3>
          <dl className="flex flex-wrap gap-x-10 gap-y-2">
            {facts.map(([label, value]) => (
              <div key={label}>
                <dt className="text-muted text-xs">{label}</dt>
                <dd className="font-semibold text-base tabular-nums">{value}</dd>
              </div>
            ))}
          </dl>
          <ul aria-label="Playing now" className="grid grid-cols-3 gap-3 empty:hidden sm:grid-cols-6">
            {playing.map((run) => (
              <li key={run.id}>
                <Link
                  href={`/${workspace}/runs/${run.id}`}
                  prefetch={false}
                  className="block space-y-1 rounded-md"
                >
                  <Frame src={run.thumbnailUrl} alt="" className="rounded-md ring-1 ring-line" />
                  <span className="block truncate text-xs">{run.gameName}</span>
                </Link>
              </li>
            ))}
          </ul>
        </div>
        <PoolUse />
      </div>
    </Section>
  );
}
