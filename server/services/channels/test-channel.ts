import { and, eq, gt } from "drizzle-orm";
import { TEST_NOTICE } from "@/core/alerts/notice";
import { iso, MINUTE } from "@/core/values/time";
import { channels, deliveries } from "@/db/schema/alerts";
import { recordAudit } from "../audit/record-audit";
import { sendNotice } from "../deliveries/send-notice";
import { inLockedScope } from "../monitors/lock-monitor";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";

const LIMIT = { tests: 20, perMs: 10 * MINUTE };

/** Sends a test message at once, and only once. `error` says why it did not arrive. */
export async function testChannel(scope: Scope, channelId: string): Promise<{ error: string | null }> {
  const now = Date.now();
  const { channel, delivery } = await inLockedScope(scope, async (tx) => {
    const channel = found(await tx.select().from(channels).where(eq(channels.id, channelId)), "channel");
    const recent = and(eq(deliveries.event, "test"), gt(deliveries.attemptedAt, iso(now - LIMIT.perMs)));
    if ((await tx.$count(deliveries, recent)) >= LIMIT.tests) {
      throw new Refusal("TOO_MANY_REQUESTS", "That is many tests. Wait ten minutes before the next.");
    }
    await recordAudit(scope, tx, "channel.tested", channel);
    // Stored as failed until it is known to have gone, so that the outbox leaves it alone.
    const rows = await tx
      .insert(deliveries)
      .values({
        channelId,
        event: "test",
        notice: TEST_NOTICE,
        status: "failed",
        attempts: 1,
        attemptedAt: iso(now),
      })
      .returning();
    return { channel, delivery: found(rows, "delivery") };
  });
  const error = (await sendNotice(scope, channel, delivery))?.reason ?? null;
  await inScope(scope, (tx) =>
    tx
      .update(deliveries)
      .set({ status: error ? "failed" : "sent", error })
      .where(eq(deliveries.id, delivery.id)),
  );
  return { error };
}
