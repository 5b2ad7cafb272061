import { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { fromPglite } from "pg-boss";
import type { Connection } from "./client";
import { newProcessName } from "./processes";
import { SyncedFs } from "./synced-fs";

/** The caller must hold the folder's lock: PGlite has none, and two writers lose rows. */
export async function connectPglite(folder: string, migrationsFolder: string): Promise<Connection> {
  const pglite = await PGlite.create({
    fs: new SyncedFs(folder),
    startParams: [
      // `-F` turns syncing off. The default method for the log, `fdatasync`, does nothing in WebAssembly.
      ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
      ...[
        "-c",
        "wal_sync_method=fsync",
        "-c",
        "max_wal_size=128MB",
        "-c",
        `application_name=${newProcessName()}`,
      ],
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
