import { drizzle } from "drizzle-orm/postgres-js";
import { migrate } from "drizzle-orm/postgres-js/migrator";
import postgres from "postgres";
import type { Connection } from "./client";
import { newProcessName } from "./processes";

export function postgresClient(url: string, max = 10): postgres.Sql {
  const connection = { application_name: newProcessName() };
  return postgres(url, { max, connect_timeout: 10, onnotice: false, connection });
}

export async function connectPostgres(url: string, migrationsFolder: string): Promise<Connection> {
  await migrateAlone(url, migrationsFolder);
  const client = postgresClient(url);
  return {
    db: drizzle(client),
    queueOptions: { ...(await queueSettings(client)), max: 4 },
    listen: async (channel, onPayload) => {
      await client.listen(channel, onPayload);
    },
    close: () => client.end({ timeout: 5 }),
  };
}

/** The queue has a driver of its own, which would read the address by other rules: to it, `require` is `verify-full`. */
async function queueSettings(client: postgres.Sql): Promise<Connection["queueOptions"]> {
  const { host, port, database, user, pass, ssl, connection } = client.options;
  const mode: unknown = ssl;
  const isUnverified =
    mode === "require" || ((mode === "prefer" || mode === "allow") && (await isEncrypted(client)));
  return {
    host: host[0],
    port: port[0],
    database: database ?? undefined,
    user: String(user),
    password: pass || undefined,
    options: connection.options as string | undefined,
    ssl: isUnverified
      ? { rejectUnauthorized: false }
      : mode !== "prefer" && mode !== "allow" && ssl && (typeof ssl === "object" ? ssl : true),
  };
}

async function isEncrypted(client: postgres.Sql): Promise<boolean> {
  const [own] = await client<{ ssl: boolean }[]>`select ssl from pg_stat_ssl where pid = pg_backend_pid()`;
  return own?.ssl === true;
}

/** Servers and workers may start together. The lock ends with its connection. */
async function migrateAlone(url: string, migrationsFolder: string): Promise<void> {
  const client = postgresClient(url, 1);
  try {
    await client`select pg_advisory_lock(hashtext('playproof.migrations'))`;
    await migrate(drizzle(client), { migrationsFolder });
  } finally {
    await client.end({ timeout: 5 });
  }
}
