import postgres from "postgres";
import { catalogueSql } from "./catalogue";
import { incidentsSql, PORTAL_SQL, RECORDS_SQL } from "./records";
import { runsSql, TALLIES_SQL } from "./runs";

export interface Size {
  games: number;
  runs: number;
}

/** Fills the only workspace of a new database. `adminUrl` is a superuser's, who can skip the foreign keys' checks. */
export async function seed(adminUrl: string, workspaceId: string, size: Size): Promise<void> {
  const admin = postgres(adminUrl, { max: 1, onnotice: () => undefined });
  try {
    await admin`select set_config('playproof.workspace_id', ${workspaceId}, false), setseed(0.5)`;
    await admin.unsafe(`set session_replication_role = replica; set jit = off; set temp_buffers = '1GB';
      set work_mem = '1GB'; set maintenance_work_mem = '512MB'`);
    // Building an index afterwards is several times as fast as keeping it up.
    const indexes = await admin<{ indexname: string; indexdef: string }[]>`
      select indexname, indexdef from pg_indexes
      where tablename = 'runs' and indexname not in (select conname from pg_constraint)`;
    for (const statements of [
      ...indexes.map(({ indexname }) => `drop index ${indexname}`),
      catalogueSql(size.games),
      runsSql(size.games, size.runs),
      ...indexes.map(({ indexdef }) => indexdef),
      "analyze games, runs",
      TALLIES_SQL,
      incidentsSql(size.games, size.runs),
      RECORDS_SQL,
      PORTAL_SQL,
      "vacuum analyze",
      "checkpoint",
    ])
      await admin.unsafe(statements);
  } finally {
    await admin.end();
  }
}
