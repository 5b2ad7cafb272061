import { and, eq, gt, inArray, isNull, lte, ne, or, sql } from "drizzle-orm";
import { digestOf } from "@/core/alerts/notice";
import { DAY, HOUR, iso, MINUTE } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { type Channel, channels, type Delivery, deliveries } from "@/db/schema/alerts";
import type { Failure } from "@/server/platform/notify/sender";
import { inScope, type Scope } from "../scope";
import { sendNotice } from "./send-notice";

/** Longer than any one try. After it, another process takes over from one that died. */
const LEASE_MS = 3 * MINUTE;
const RETRY_DELAYS_MS = [15_000, MINUTE, 4 * MINUTE];
const LONGEST_DELAY_MS = 10 * MINUTE;
const GIVE_UP_MS = DAY;
/** People read mail and chat, so those get this many messages at most; what waits then goes as one digest. */
const PACE = { messages: 6, perMs: 10 * MINUTE, digestAbove: 3 };
const MAX_BATCH = 1000;
/** The rest waits for the next pass, so that a slow channel holds up no other workspace. */
const PASS = { sends: 50, ms: 5000 };

const isPending = sql`${deliveries.status} = 'pending'`;

function isFree(now: number): ReturnType<typeof and> {
  return and(eq(channels.enabled, true), or(isNull(channels.busyUntil), lte(channels.busyUntil, iso(now))));
}

/** Sends the outbox. Each channel gets its messages in order, from one process at a time. */
export async function deliverDue(
  scope: Scope,
  clock: () => number = Date.now,
  stop?: AbortSignal,
): Promise<void> {
  const waiting = await inScope(scope, (tx) =>
    tx
      .selectDistinct({ id: channels.id })
      .from(deliveries)
      .innerJoin(channels, eq(channels.id, deliveries.channelId))
      .where(and(isPending, isFree(clock()))),
  );
  const until = clock() + PASS.ms;
  await Promise.all(
    waiting.map(async ({ id }) => {
      for (let sends = 0; sends < PASS.sends && clock() < until && !stop?.aborted; sends++) {
        const claimed = await inScope(scope, (tx) => claim(tx, id, clock()));
        if (!claimed) return;
        const { channel, batch } = claimed;
        const notice = batch.length > 1 ? digestOf(batch.map((one) => one.notice)) : batch[0].notice;
        const failure = await sendNotice(scope, channel, { ...batch[0], notice });
        await inScope(scope, (tx) => record(tx, claimed, failure, clock()));
      }
    }),
  );
}

interface Claim {
  channel: Channel;
  batch: [Delivery, ...Delivery[]];
}

async function claim(tx: Transaction, channelId: string, now: number): Promise<Claim | undefined> {
  const chosen = eq(channels.id, channelId);
  const [channel] = await tx
    .select()
    .from(channels)
    .where(and(chosen, isFree(now)))
    .for("no key update");
  if (!channel) return undefined;
  const forPeople = channel.kind !== "webhook";
  if (forPeople && (await countRecent(tx, channelId, now)) >= PACE.messages) return undefined;
  const [first, ...rest] = await tx
    .select()
    .from(deliveries)
    .where(and(eq(deliveries.channelId, channelId), isPending))
    .orderBy(deliveries.position)
    .limit(forPeople ? MAX_BATCH : 1);
  if (!first) return undefined;
  await tx
    .update(channels)
    .set({ busyUntil: iso(now + LEASE_MS) })
    .where(chosen);
  return { channel, batch: rest.length >= PACE.digestAbove ? [first, ...rest] : [first] };
}

async function countRecent(tx: Transaction, channelId: string, now: number): Promise<number> {
  const [recent] = await tx
    .select({
      messages: sql<number>`(count(*) filter (where status = 'sent') + count(distinct attempted_at) filter (where status = 'digested'))::int`,
    })
    .from(deliveries)
    .where(
      and(
        eq(deliveries.channelId, channelId),
        gt(deliveries.attemptedAt, iso(now - PACE.perMs)),
        ne(deliveries.event, "test"),
      ),
    );
  return recent?.messages ?? 0;
}

async function record(
  tx: Transaction,
  { channel, batch }: Claim,
  failure: Failure | null,
  now: number,
): Promise<void> {
  const delay = Math.max(
    RETRY_DELAYS_MS[batch[0].attempts] ?? LONGEST_DELAY_MS,
    Math.min(failure?.retryAfterMs ?? 0, HOUR),
  );
  const busyUntil = failure && !failure.final ? iso(now + delay) : null;
  await tx.update(channels).set({ busyUntil }).where(eq(channels.id, channel.id));
  // One that waited out Playproof's own downtime still gets its retries.
  const isHopeless = sql`created_at < ${iso(now - GIVE_UP_MS)} and attempts > ${RETRY_DELAYS_MS.length}`;
  const failed = failure?.final ? "failed" : sql`case when ${isHopeless} then 'failed' else status end`;
  await tx
    .update(deliveries)
    .set({
      status: failure ? failed : batch.length > 1 ? "digested" : "sent",
      attempts: sql`attempts + 1`,
      attemptedAt: iso(now),
      error: failure?.reason ?? null,
    })
    .where(
      // A sender that was given up for dead may come back after its successor.
      and(
        isPending,
        inArray(
          deliveries.id,
          batch.map(({ id }) => id),
        ),
      ),
    );
}
