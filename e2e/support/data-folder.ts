import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { cp, mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectPglite } from "@/db/connect-pglite";
import { packageRoot } from "@/server/platform/package-root";

const migrations = join(packageRoot(), "drizzle");

async function emptyDatabase() {
  const sources = [join(migrations, "meta/_journal.json"), join(packageRoot(), "package-lock.json")];
  const version = createHash("sha256")
    .update(sources.map((file) => readFileSync(file, "utf8")).join())
    .digest("hex");
  const folder = join(tmpdir(), `playproof-empty-database-${version.slice(0, 16)}`);
  if (existsSync(folder)) return folder;
  const draft = await mkdtemp(`${folder}-`);
  await (await connectPglite(draft, migrations)).close();
  // Another worker may have got there first.
  await rename(draft, folder).catch(() => rm(draft, { recursive: true, force: true }));
  return folder;
}

/** A new data folder. Making a built-in database takes seconds, so it gets a copy of an empty one. */
export async function newDataFolder(database: string) {
  const dataDir = await mkdtemp(join(tmpdir(), "playproof-test-"));
  if (database === "PGlite") await cp(await emptyDatabase(), join(dataDir, "database"), { recursive: true });
  return dataDir;
}
