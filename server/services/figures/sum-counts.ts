import { type Column, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";

/**
 * For the rest of a transaction that adds up many rows. PostgreSQL cannot tell how few sums they come to, and
 * would sort every entry on disk, where a small hash table does.
 */
export async function planForSums(tx: Transaction): Promise<void> {
  await tx.execute(sql`select set_config('enable_sort', 'off', true), set_config('work_mem', '32MB', true)`);
}

/** For an upsert: the stored counts and the new ones together, without any that come to nothing. */
export function summedWith(stored: Column): SQL {
  return sql`(
    select coalesce(jsonb_object_agg(key, total), '{}') from (
      select key, sum(value::int) as total
      from (select * from jsonb_each_text(${stored}) union all select * from jsonb_each_text(excluded.${sql.identifier(stored.name)})) parts
      group by key
    ) sums where total <> 0)`;
}
