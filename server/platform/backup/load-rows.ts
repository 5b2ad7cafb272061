import { text } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { columnList, listTables, selectRows, type Table } from "@/db/tables";
import { migrateTo, rewindTo } from "./migrations";
import type { Backup } from "./open-backup";

/** Fills an empty database: it goes back to the backup's level, takes the rows, and is migrated on. */
export async function loadRows(tx: Transaction, backup: Backup): Promise<void> {
  const present = await listTables(tx);
  await unforced(tx, present, () => requireEmpty(tx, present));
  await rewindTo(
    tx,
    present.map(({ name }) => name),
    backup.manifest.level,
  );
  const tables = await listTables(tx);
  for (const [name, count] of Object.entries(backup.manifest.rows)) {
    if (count > 0 && !tables.some((table) => table.name === name)) {
      throw new Error(`The backup has rows of a table ${name}, which is not Playproof's.`);
    }
  }
  await unforced(tx, tables, async () => {
    await withoutForeignKeys(tx, async () => {
      for (const table of tables) await loadTable(tx, table, backup);
    });
    await advanceSequences(tx);
  });
  await migrateTo(tx);
}

async function advanceSequences(tx: Transaction): Promise<void> {
  const counters = await selectRows<{ table: string; column: string; sequence: string }>(
    tx,
    sql`select * from (
          select table_name::text as "table", column_name::text as "column",
            pg_get_serial_sequence(format('%I.%I', table_schema, table_name), column_name) as sequence
          from information_schema.columns where table_schema = 'public'
        ) columns where sequence is not null`,
  );
  for (const { table, column, sequence } of counters) {
    await tx.execute(
      sql`select setval(${sequence}::text::regclass, max(${sql.identifier(column)})) from ${sql.identifier(table)}`,
    );
  }
}

/** Lets the owner see and write every workspace's rows. The tables stay locked, so no other transaction sees it. */
async function unforced(tx: Transaction, tables: Table[], work: () => Promise<void>): Promise<void> {
  const names = tables.filter(({ forced }) => forced).map(({ name }) => sql.identifier(name));
  for (const name of names) await tx.execute(sql`alter table ${name} no force row level security`);
  await work();
  for (const name of names) await tx.execute(sql`alter table ${name} force row level security`);
}

async function requireEmpty(tx: Transaction, tables: Table[]): Promise<void> {
  for (const { name } of tables) {
    if ((await selectRows(tx, sql`select 1 from ${sql.identifier(name)} limit 1`)).length === 0) continue;
    throw new Error(
      `This installation is not empty: it has rows in ${name}. Restore with a new PLAYPROOF_DATA_DIR, or the DATABASE_URL of a new database.`,
    );
  }
}

/** Runs name other runs, so no order of loading would do. Adding the keys again checks every row. */
async function withoutForeignKeys(tx: Transaction, work: () => Promise<void>): Promise<void> {
  const keys = await selectRows<{ remove: string; add: string }>(
    tx,
    sql`select format('alter table %s drop constraint %I', conrelid::regclass, conname) as remove,
          format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as add
        from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace order by oid`,
  );
  for (const { remove } of keys) await tx.execute(sql.raw(remove));
  await work();
  for (const { add } of keys) await tx.execute(sql.raw(add));
}

async function loadTable(tx: Transaction, { name, columns }: Table, backup: Backup): Promise<void> {
  const [table, list] = [sql.identifier(name), columnList(columns)];
  let count = 0;
  for (const part of backup.parts(`rows/${name}`)) {
    const lines = (await text(part)).trimEnd().split("\n");
    count += lines.length;
    await tx
      .execute(
        sql`insert into ${table} (${list}) overriding system value
            select ${list} from json_populate_recordset(null::${table}, ${`[${lines.join()}]`}::text::json)`,
      )
      .catch((error: Error) => {
        // Drizzle's own message would print every row.
        throw new Error(
          `The backup's ${name} cannot be loaded: ${(error.cause as Error | undefined)?.message}`,
        );
      });
  }
  if (count !== (backup.manifest.rows[name] ?? 0))
    throw new Error(`The backup is damaged: rows of ${name} are missing.`);
}
