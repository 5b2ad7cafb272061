import { sql } from "drizzle-orm";
import type { Db, Transaction } from "./client";
import { PROJECTS_SETTING } from "./schema/columns";

/** The unprivileged role that row-level security binds. The migrations create it. */
export const APP_ROLE = "playproof_app";

/**
 * Compiling a query or starting helpers for it takes longer than a workspace's queries do. A scan of a whole table
 * works out row security again for each row, where an index, which starts with the workspace, does so once.
 */
const PLANNING = sql`
  set_config('jit', 'off', true), set_config('max_parallel_workers_per_gather', '0', true),
  set_config('enable_seqscan', 'off', true)`;

type Work<T> = (tx: Transaction) => Promise<T>;

/** Runs `work` in a transaction that can see and change one workspace's rows and no others. */
export function withWorkspace<T>(db: Db, workspaceId: string, work: Work<T>): Promise<T> {
  return db.transaction(async (tx) => {
    await enterWorkspace(tx, workspaceId);
    return work(tx);
  });
}

/** Hides every other project, with its games and all that is theirs, from the rest of a workspace's transaction. */
export async function limitToProjects(tx: Transaction, projectIds: string[]): Promise<void> {
  await tx.execute(sql`select set_config(${PROJECTS_SETTING}, ${`{${projectIds.join()}}`}, true)`);
}

/** Runs `work` in a transaction that can only read a user's memberships and their workspaces. */
export function withUser<T>(db: Db, userId: string, work: Work<T>): Promise<T> {
  return db.transaction(async (tx) => {
    await restrict(tx, "playproof.user_id", userId);
    return work(tx);
  });
}

/** Runs `work` in a transaction that can only read the invitation, key or link with this token. */
export function withToken<T>(db: Db, tokenHash: string, work: Work<T>): Promise<T> {
  return db.transaction(async (tx) => {
    await restrict(tx, "playproof.token_hash", tokenHash);
    return work(tx);
  });
}

/** Confines the rest of an open transaction to one workspace. */
export function enterWorkspace(tx: Transaction, workspaceId: string): Promise<void> {
  return restrict(tx, "playproof.workspace_id", workspaceId);
}

async function restrict(tx: Transaction, setting: string, id: string): Promise<void> {
  await tx.execute(
    sql`select set_config('role', ${APP_ROLE}, true), set_config(${setting}, ${id}, true), ${PLANNING}`,
  );
}

/** Lends a workspace's transaction the owner's rights, for tables that hold every workspace's rows. */
export async function asOwner(tx: Transaction, work: () => Promise<unknown>): Promise<void> {
  await tx.execute(sql`select set_config('role', 'none', true)`);
  await work();
  await tx.execute(sql`select set_config('role', ${APP_ROLE}, true)`);
}
