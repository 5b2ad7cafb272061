import { constants, existsSync } from "node:fs";
import { access, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { postgresClient } from "@/db/connect-postgres";
import { APP_ROLE } from "@/db/with-workspace";
import type { Config } from "../config";
import { explainDatabaseFailure } from "./database-failure";
import { liveOwner } from "./folder-lock";

interface Probe {
  ok: boolean;
  detail: string;
  fix?: string;
}

/** Says whether the server could use its database. Changes nothing, so it is safe beside a running server. */
export function probeDatabase(config: Config): Promise<Probe> {
  return config.databaseUrl ? probePostgres(config.databaseUrl) : probeFolder(config.dataDir);
}

async function probePostgres(url: string): Promise<Probe> {
  const client = postgresClient(url, 1);
  try {
    const [server] = await client<{ version: string; creates: boolean; role: boolean }[]>`
      select current_setting('server_version') as version,
        has_database_privilege(current_database(), 'create') as creates,
        exists (select from pg_roles where rolname = current_user and (rolsuper or rolcreaterole))
          or exists (select from pg_roles where rolname = ${APP_ROLE} and pg_has_role(oid, 'member')) as role`;
    if (server?.creates && server.role) return { ok: true, detail: `PostgreSQL ${server.version}` };
    const refusal = Object.assign(new Error("the user lacks rights that Playproof needs"), { code: "42501" });
    return { ok: false, ...explainDatabaseFailure(refusal) };
  } catch (error) {
    return { ok: false, ...explainDatabaseFailure(error) };
  } finally {
    await client.end({ timeout: 1 });
  }
}

async function probeFolder(dataDir: string): Promise<Probe> {
  let nearest = dataDir;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const writable = await access(nearest, constants.W_OK).then(
    async () => (await stat(nearest)).isDirectory(),
    () => false,
  );
  if (!writable) {
    return {
      ok: false,
      detail: `The data folder ${dataDir} cannot be written.`,
      fix: "Set PLAYPROOF_DATA_DIR to a folder that this user can write.",
    };
  }
  const owner = await liveOwner(dataDir);
  if (owner)
    return {
      ok: true,
      detail: `Built-in database in ${dataDir}, in use by process ${owner}`,
    };
  const made = existsSync(join(dataDir, "database"));
  return {
    ok: true,
    detail: `Built-in database in ${dataDir}${made ? "" : ", to be made at the first start"}`,
  };
}
