import { existsSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { fromPglite } from "pg-boss";
import type { Connection } from "./client";
import { newProcessName } from "./processes";
import { SyncedFs } from "./synced-fs";

function open(folder: string): Promise<PGlite> {
  const settings = {
    // The default method for the log, `fdatasync`, does nothing in WebAssembly.
    wal_sync_method: "fsync",
    max_wal_size: "128MB",
    // All of the default 128 MB would be resident from the start, and the system caches the same files.
    shared_buffers: "16MB",
    application_name: newProcessName(),
  };
  return PGlite.create({
    fs: new SyncedFs(folder),
    startParams: [
      // `-F` turns syncing off.
      ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
      ...Object.entries(settings).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
    ],
  });
}

/** The caller must hold the folder's lock: PGlite has none, and two writers lose rows. */
export async function connectPglite(folder: string, migrationsFolder: string): Promise<Connection> {
  // The instance that makes a database holds 390 MB more for as long as it lives.
  if (!existsSync(join(folder, "PG_VERSION"))) await (await open(folder)).close();
  const pglite = await open(folder);
  const db = drizzle(pglite);
  try {
    await migrate(db, { migrationsFolder });
  } catch (error) {
    await pglite.close();
    throw error;
  }
  return {
    db,
    queueOptions: { db: fromPglite(pglite), backend: "pglite" },
    listen: async (channel, onPayload) => {
      await pglite.listen(channel, onPayload);
    },
    close: () => pglite.close(),
  };
}
