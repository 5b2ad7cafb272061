import { sql } from "drizzle-orm";
import { type Channel, channels, deliveries } from "@/db/schema/alerts";
import { inScope, type Scope } from "../scope";

export interface ChannelView
  extends Omit<Channel, "workspaceId" | "createdAt" | "sealed" | "busyUntil" | "digestedAt"> {
  /** Why its latest try failed, if it did. */
  lastError: string | null;
}

/** Oldest first. */
export function listChannels(scope: Scope): Promise<ChannelView[]> {
  const { id, name, kind, destination, hears, tags, digestHour, timeZone, enabled } = channels;
  const lastError = sql<string | null>`(
    select error from ${deliveries} where channel_id = channels.id and attempted_at is not null
    order by attempted_at desc, position desc limit 1)`;
  return inScope(scope, (tx) =>
    tx
      .select({ id, name, kind, destination, hears, tags, digestHour, timeZone, enabled, lastError })
      .from(channels)
      .orderBy(channels.createdAt),
  );
}
