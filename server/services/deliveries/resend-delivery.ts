import { eq } from "drizzle-orm";
import { channels, deliveries } from "@/db/schema/alerts";
import { recordAudit } from "../audit/record-audit";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";

/** Puts a message that was given up back in the outbox. */
export function resendDelivery(scope: Scope, deliveryId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const chosen = eq(deliveries.id, deliveryId);
    const rows = await tx
      .select({ status: deliveries.status, name: channels.name, enabled: channels.enabled })
      .from(deliveries)
      .innerJoin(channels, eq(channels.id, deliveries.channelId))
      .where(chosen);
    const { status, name, enabled } = found(rows, "delivery");
    if (status !== "failed") throw new Refusal("CONFLICT", "Only a message that failed can be sent again.");
    if (!enabled) throw new Refusal("CONFLICT", "Switch the channel on first.");
    await tx.update(deliveries).set({ status: "pending", attempts: 0 }).where(chosen);
    await recordAudit(scope, tx, "channel.resent", name);
  });
}
