"use client";

import { Server } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";
import { StatusIcon } from "../ui/status";
import { BrowserMeter } from "./browser-meter";
import { type PoolServer, usePool } from "./use-pool";

function ServerCard({ server }: { server: PoolServer }): ReactNode {
  const { name, running, queued, capacity, version, fault } = server;
  const isDown = fault !== null && fault.kind !== "busy";
  const isFull = running >= capacity;
  return (
    <li className="card space-y-3 p-4">
      <div className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <h2 className="wrap-anywhere font-semibold">{name}</h2>
          {version && <p className="text-muted text-xs">Browserless {version}</p>}
        </div>
        <p className="flex shrink-0 items-center gap-1.5 font-medium">
          <StatusIcon status={isDown ? "broken" : isFull ? "degraded" : "playable"} />
          {isDown ? "Cannot be used" : isFull ? "Full" : "Ready"}
        </p>
      </div>
      {capacity > 0 && <BrowserMeter running={running} capacity={capacity} />}
      {queued > 0 && <p className="text-muted">{queued} waiting in its queue</p>}
      {isDown && (
        <div className="wrap-anywhere space-y-1 rounded-lg bg-bad-soft px-3 py-2">
          <p className="font-medium text-bad">{fault.cause}</p>
          <p>{fault.fix}</p>
        </div>
      )}
    </li>
  );
}

export function PoolScreen({ initialServers }: { initialServers: PoolServer[] }): ReactNode {
  const servers = usePool(initialServers) ?? initialServers;
  return (
    <div className="space-y-5">
      <PageHeader
        title="Browser pool"
        lead="Each check goes to the server with the most room. All workspaces share them."
      />
      {servers.length === 0 ? (
        <EmptyState
          icon={Server}
          title="Checks run in each worker's own browser"
          text="To play more games at once, start Browserless servers and list them in BROWSERLESS_URLS."
        />
      ) : (
        <ul aria-label="Servers" className="grid items-start gap-4 md:grid-cols-2 xl:grid-cols-3">
          {servers.map((server, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the list is fixed at start, and a gateway gives servers one name
            <ServerCard key={index} server={server} />
          ))}
        </ul>
      )}
    </div>
  );
}
