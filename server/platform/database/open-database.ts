import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Connection } from "@/db/client";
import { connectPglite } from "@/db/connect-pglite";
import { connectPostgres } from "@/db/connect-postgres";
import type { Config } from "../config";
import { packageRoot } from "../package-root";
import { syncFolder, syncTree } from "../sync-to-disk";
import { explainDatabaseFailure } from "./database-failure";
import { lockFolder } from "./folder-lock";

/** Opens and migrates PostgreSQL if one is set, and otherwise the built-in database. */
export async function openDatabase(config: Config): Promise<Connection> {
  const migrations = join(packageRoot(), "drizzle");
  if (!config.databaseUrl) return openBuiltIn(config.dataDir, migrations);
  try {
    return await connectPostgres(config.databaseUrl, migrations);
  } catch (error) {
    const { detail, fix } = explainDatabaseFailure(error);
    throw new Error(`${detail} ${fix}`);
  }
}

async function openBuiltIn(dataDir: string, migrations: string): Promise<Connection> {
  const release = await lockFolder(dataDir);
  try {
    const folder = join(dataDir, "database");
    if (!existsSync(folder)) await createBuiltIn(folder, migrations);
    const connection = await connectPglite(folder, migrations);
    return { ...connection, close: () => connection.close().finally(release) };
  } catch (error) {
    await release();
    throw error;
  }
}

/** Made under another name, so that a first start cut short leaves no half-made database to open. */
async function createBuiltIn(folder: string, migrations: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await connectPglite(draft, migrations)).close();
  await syncTree(draft);
  await rename(draft, folder);
  await syncFolder(dirname(folder));
}
