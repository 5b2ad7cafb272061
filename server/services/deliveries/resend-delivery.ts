import { eq } from "drizzle-orm";
import { channels, deliveries } from "@/db/schema/alerts";
import { recordAudit } from "../audit/record-audit";
import { inLockedScope } from "../monitors/lock-monitor";
import { found, Refusal } from "../refusal";
import type { Scope } from "../scope";
import { presentNotice } from "./present-notice";

/** Puts a message that was given up back in the outbox, if it is still true. */
export function resendDelivery(scope: Scope, deliveryId: string): Promise<void> {
  return inLockedScope(scope, async (tx) => {
    const chosen = eq(deliveries.id, deliveryId);
    const rows = await tx
      .select()
      .from(deliveries)
      .innerJoin(channels, eq(channels.id, deliveries.channelId))
      .where(chosen);
    const { deliveries: delivery, channels: channel } = found(rows, "delivery");
    if (delivery.status !== "failed")
      throw new Refusal("CONFLICT", "Only a message that failed can be sent again.");
    if (!channel.enabled) throw new Refusal("CONFLICT", "Switch the channel on first.");
    const notice = await presentNotice(tx, delivery, channel);
    await tx.update(deliveries).set({ status: "pending", attempts: 0, notice }).where(chosen);
    await recordAudit(scope, tx, "channel.resent", channel);
  });
}
