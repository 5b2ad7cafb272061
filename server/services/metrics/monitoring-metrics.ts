import { and, count, eq, isNull, sql } from "drizzle-orm";
import { INCIDENT_KINDS } from "@/core/alerts/incident";
import { VERDICTS } from "@/core/evidence/report";
import type { Transaction } from "@/db/client";
import { deliveries, incidents } from "@/db/schema/alerts";
import { monitors, runFigures } from "@/db/schema/monitoring";
import { countsOf, idsByStatus } from "../games/game-status";
import type { Meters, WorkspaceReader } from "./meters";

export function monitoringMetrics(meters: Meters): WorkspaceReader {
  const games = meters.gauge("games", "Games by status.", "workspace", "status");
  const runs = meters.counter(
    "runs",
    "Runs with a verdict, apart from confirming runs.",
    "workspace",
    "verdict",
  );
  const open = meters.gauge("incidents_open", "Open incidents.", "workspace", "kind");
  const outbox = meters.gauge("deliveries", "Alert messages in the delivery log.", "workspace", "status");
  const ticked = meters.gauge(
    "scheduler_tick_timestamp_seconds",
    "When the scheduler last visited.",
    "workspace",
  );

  return async (workspace, tx, now) => {
    const [monitor] = await tx.select().from(monitors);
    if (monitor?.tickedAt) ticked.set({ workspace }, Date.parse(monitor.tickedAt) / 1000);
    for (const [status, value] of Object.entries(countsOf(await idsByStatus(tx, undefined, now))))
      games.set({ workspace, status }, value);
    for (const [verdict, value] of Object.entries(await countVerdicts(tx)))
      runs.inc({ workspace, verdict }, value);
    for (const kind of INCIDENT_KINDS) {
      const isOpen = and(isNull(incidents.closedAt), eq(incidents.kind, kind));
      open.set({ workspace, kind }, await tx.$count(incidents, isOpen));
    }
    const logged = await tx
      .select({ status: deliveries.status, value: count() })
      .from(deliveries)
      .groupBy(deliveries.status);
    for (const status of deliveries.status.enumValues)
      outbox.set({ workspace, status }, logged.find((row) => row.status === status)?.value ?? 0);
  };
}

async function countVerdicts(tx: Transaction): Promise<Record<string, number>> {
  const sums = VERDICTS.map(
    (verdict) =>
      [verdict, sql`coalesce(sum((counts ->> ${`verdict:${verdict}`})::int), 0)`.mapWith(Number)] as const,
  );
  const [totals = {}] = await tx
    .select(Object.fromEntries(sums))
    .from(runFigures)
    .where(sql`game_id is null and span = 'day'`);
  return totals;
}
