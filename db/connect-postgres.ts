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
    queueOptions: { connectionString: url, max: 4 },
    listen: async (channel, onPayload) => {
      await client.listen(channel, onPayload);
    },
    close: () => client.end({ timeout: 5 }),
  };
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
