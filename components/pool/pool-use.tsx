"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useWorkspace } from "../api/use-workspace";
import { BrowserMeter } from "./browser-meter";
import { usePool } from "./use-pool";

/** The pool at a glance, for a dashboard. Nothing where there is no pool. */
export function PoolUse(): ReactNode {
  const workspace = useWorkspace();
  const servers = usePool();
  if (!servers?.length) return null;
  const total = (figure: "running" | "capacity"): number =>
    servers.reduce((sum, server) => sum + server[figure], 0);
  const failing = servers.filter(({ fault }) => fault && fault.kind !== "busy").length;
  return (
    <div className="card space-y-3 p-4">
      <h3 className="font-semibold">Browser pool</h3>
      <BrowserMeter running={total("running")} capacity={total("capacity")} />
      <Link href={`/${workspace}/pool`} className="link inline-block">
        {failing > 0 ? `${failing} of ${servers.length} servers cannot be used` : "Every server is working"}
      </Link>
    </div>
  );
}
