import { sql } from "drizzle-orm";
import type { Db } from "@/db/client";
import { selectRows } from "@/db/tables";

/**
 * Autovacuum's own thresholds. A crash loses the counts, so a table with no vacuum on record is due too.
 * Small tables are passed over: the planner would go on taking one for empty after an import had filled it.
 */
const DUE = sql`
  select relid::regclass::text as name from pg_stat_all_tables join pg_class on pg_class.oid = relid
  where age(relfrozenxid) > 200000000 or (pg_relation_size(relid) > 256 * 1024 and (
    last_vacuum is null or n_dead_tup > 50 + 0.2 * reltuples or n_ins_since_vacuum > 1000 + 0.2 * reltuples))`;

/** Does for the built-in database what a server's background processes would. Without it, its tables and its log only grow. */
export async function tendDatabase(db: Db, stop?: AbortSignal): Promise<void> {
  for (const { name } of await db.transaction((tx) => selectRows<{ name: string }>(tx, DUE))) {
    if (stop?.aborted) return;
    await db.execute(sql.raw(`vacuum (analyze) ${name}`));
    // It answers without yielding, and requests must get their turn.
    await new Promise(setImmediate);
  }
  await db.execute(sql`checkpoint`);
}
