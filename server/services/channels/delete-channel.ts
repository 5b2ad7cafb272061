import { eq } from "drizzle-orm";
import { channels } from "@/db/schema/alerts";
import { recordAudit } from "../audit/record-audit";
import { lockMonitor } from "../monitors/lock-monitor";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

/** Deletes a channel with its part of the delivery log. */
export function deleteChannel(scope: Scope, channelId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    // A run that is ending may be about to write to it.
    await lockMonitor(tx);
    const { name } = found(
      await tx.delete(channels).where(eq(channels.id, channelId)).returning(),
      "channel",
    );
    await recordAudit(scope, tx, "channel.deleted", name);
  });
}
