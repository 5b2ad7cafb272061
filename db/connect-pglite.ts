import { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { fromPglite } from "pg-boss";
import type { Connection } from "./client";
import { newProcessName } from "./processes";
import { SyncedFs } from "./synced-fs";

/** The caller must hold the folder's lock: PGlite has none, and two writers lose rows. */
export async function connectPglite(folder: string, migrationsFolder: string): Promise<Connection> {
  const settings = {
    // The default method for the log, `fdatasync`, does nothing in WebAssembly.
    wal_sync_method: "fsync",
    max_wal_size: "128MB",
    // All of the default 128 MB would be resident from the start, and the system caches the same files.
    shared_buffers: "16MB",
    application_name: newProcessName(),
  };
  const pglite = await PGlite.create({
    fs: new SyncedFs(folder),
    startParams: [
      // `-F` turns syncing off.
      ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
      ...Object.entries(settings).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
    ],
  });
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
