import { eq } from "drizzle-orm";
import { channels } from "@/db/schema/alerts";
import { recordAudit } from "../audit/record-audit";
import { inLockedScope } from "../monitors/lock-monitor";
import { found } from "../refusal";
import type { Scope } from "../scope";

/** Deletes a channel with its part of the delivery log. */
export function deleteChannel(scope: Scope, channelId: string): Promise<void> {
  // A run that is ending may be about to write to it.
  return inLockedScope(scope, async (tx) => {
    const { name } = found(
      await tx.delete(channels).where(eq(channels.id, channelId)).returning(),
      "channel",
    );
    await recordAudit(scope, tx, "channel.deleted", { id: channelId, name });
  });
}
