import { desc, eq, lt, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { channels, type Delivery, deliveries, incidents } from "@/db/schema/alerts";
import { inScope, type Scope } from "../scope";

const PAGE_SIZE = 20;

export interface DeliveryView extends Omit<Delivery, "workspaceId" | "channelId" | "notice"> {
  title: string;
  /** Of what it is about, after the workspace's part. */
  path: string;
  channelName: string;
  /** It tells of an open incident that has closed since, or the other way round. */
  isOvertaken: boolean;
}

/** The delivery log, newest first. `cursor` is the position of the last entry on the page before. */
export async function listDeliveries(
  scope: Scope,
  cursor?: number | null,
): Promise<{ deliveries: DeliveryView[]; nextCursor: number | null }> {
  const older = cursor ? lt(deliveries.position, cursor) : undefined;
  const rows = await inScope(scope, (tx) => selectDeliveries(tx, older, PAGE_SIZE + 1));
  const nextCursor = rows.length > PAGE_SIZE ? (rows[PAGE_SIZE - 1]?.position ?? null) : null;
  return { deliveries: rows.slice(0, PAGE_SIZE), nextCursor };
}

export function selectDeliveries(
  tx: Transaction,
  where: SQL | undefined,
  limit: number,
): Promise<DeliveryView[]> {
  const { id, createdAt, position, incidentId, event, status, attempts, attemptedAt, error } = deliveries;
  const title = sql<string>`${deliveries.notice} ->> 'title'`;
  return tx
    .select({
      id,
      createdAt,
      position,
      incidentId,
      event,
      status,
      attempts,
      attemptedAt,
      error,
      title,
      path: sql<string>`${deliveries.notice} ->> 'path'`,
      channelName: channels.name,
      isOvertaken: sql<boolean>`${incidentId} is not null and (${event} = 'incident.closed') = (${incidents.closedAt} is null)`,
    })
    .from(deliveries)
    .innerJoin(channels, eq(channels.id, deliveries.channelId))
    .leftJoin(incidents, eq(incidents.id, incidentId))
    .where(where)
    .orderBy(desc(position))
    .limit(limit);
}
