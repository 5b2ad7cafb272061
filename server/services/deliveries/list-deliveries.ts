import { desc, eq, lt, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { channels, type Delivery, deliveries } from "@/db/schema/alerts";
import { inScope, type Scope } from "../scope";

const PAGE_SIZE = 20;

export interface DeliveryView extends Omit<Delivery, "workspaceId" | "channelId" | "notice"> {
  title: string;
  /** Of what it is about, after the workspace's part. */
  path: string;
  channelName: string;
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
    })
    .from(deliveries)
    .innerJoin(channels, eq(channels.id, deliveries.channelId))
    .where(where)
    .orderBy(desc(position))
    .limit(limit);
}
