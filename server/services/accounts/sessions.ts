import { and, eq, gt, lte, ne, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { sessions, users } from "@/db/schema/accounts";
import type { Platform } from "@/server/platform/platform";
import { found } from "../refusal";

export const SESSION_DAYS = 30;
const oldestValid = sql`now() - make_interval(days => ${SESSION_DAYS})`;

export interface SessionUser {
  id: string;
  email: string;
  sessionId: string;
}

export async function startSession({ db }: Platform, userId: string): Promise<string> {
  await db.delete(sessions).where(and(eq(sessions.userId, userId), lte(sessions.createdAt, oldestValid)));
  return found(await db.insert(sessions).values({ userId }).returning(), "session").id;
}

/** Null once the session has ended. */
export async function userOfSession({ db }: Platform, sessionId: string): Promise<SessionUser | null> {
  const [user] = await db
    .select({ id: users.id, email: users.email })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(and(eq(sessions.id, sessionId), gt(sessions.createdAt, oldestValid)));
  return user ? { ...user, sessionId } : null;
}

export function endSession({ db, bus }: Platform, sessionId: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [ended] = await tx.delete(sessions).where(eq(sessions.id, sessionId)).returning();
    if (ended) await bus.signal(tx, { type: "access-changed", userId: ended.userId });
  });
}

/** Ends all of a user's sessions but the one to `keep`, and their sockets in every process. */
export async function endSessionsOf(
  { bus }: Platform,
  tx: Transaction,
  userId: string,
  keep?: string,
): Promise<void> {
  await tx.delete(sessions).where(and(eq(sessions.userId, userId), keep ? ne(sessions.id, keep) : undefined));
  await bus.signal(tx, { type: "access-changed", userId });
}
