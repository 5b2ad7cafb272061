import { and, eq, isNull, lt, or, sql } from "drizzle-orm";
import { hasGone, thisProcess } from "@/db/processes";
import { idempotentRequests as requests } from "@/db/schema/grants";
import { Refusal } from "../refusal";
import { inScope } from "../scope";
import type { KeyHolder } from "./authenticate-key";

export interface Answer {
  status: number;
  body: unknown;
}

const forgotten = or(
  lt(requests.createdAt, sql`now() - interval '24 hours'`),
  // Its process died before it could answer. When a whole machine dies, nothing closes its connections.
  and(
    isNull(requests.status),
    or(hasGone(requests.process), lt(requests.createdAt, sql`now() - interval '10 minutes'`)),
  ),
);

/** Does `work` once for an idempotency key, and gives a repeat the same answer. A failure is not remembered. */
export async function once(
  { scope, keyId: apiKeyId }: KeyHolder,
  { key, fingerprint }: { key: string; fingerprint: string },
  work: () => Promise<Answer>,
): Promise<Answer & { replayed: boolean }> {
  const same = and(eq(requests.apiKeyId, apiKeyId), eq(requests.key, key));
  const earlier = await inScope(scope, async (tx) => {
    await tx.delete(requests).where(forgotten);
    const claimed = await tx
      .insert(requests)
      .values({ apiKeyId, key, fingerprint, process: thisProcess })
      .onConflictDoNothing()
      .returning();
    if (claimed.length > 0) return null;
    const [row] = await tx.select().from(requests).where(same);
    if (row && row.fingerprint !== fingerprint) {
      throw new Refusal("CONFLICT", "That Idempotency-Key was used for a different request.");
    }
    if (!row?.status) throw new Refusal("CONFLICT", "A request with that Idempotency-Key is under way.", 1);
    return { status: row.status, body: row.body };
  });
  if (earlier) return { ...earlier, replayed: true };

  const answer = await work().catch(async (error: unknown) => {
    await inScope(scope, (tx) => tx.delete(requests).where(same));
    throw error;
  });
  await inScope(scope, (tx) => tx.update(requests).set(answer).where(same));
  return { ...answer, replayed: false };
}
