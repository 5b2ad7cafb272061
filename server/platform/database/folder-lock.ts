import { readFile, rm, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { z } from "zod";

const REFRESH_MS = 1000;
const STALE_WITHOUT_OWNER_MS = 5000;
// A long query stops the owner refreshing its lock. The limit only outlasts a reused process id.
const STALE_WITH_OWNER_MS = 120_000;

const ownerSchema = z.object({ pid: z.int().positive(), host: z.string() });
const ownerFile = (folder: string): string => join(folder, "owner.json");

/** The id of another process on this machine that has the folder, if it is alive. */
export async function liveOwner(folder: string): Promise<number | undefined> {
  try {
    const { pid, host } = ownerSchema.parse(JSON.parse(await readFile(ownerFile(folder), "utf8")));
    // A restarted container gets the same process id as the one that died.
    if (host !== hostname() || pid === process.pid) return undefined;
    process.kill(pid, 0);
    return pid;
  } catch {
    return undefined;
  }
}

/** Takes the folder for this process, waiting out a lock that a killed one left. Resolves to its release. */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const owner = await liveOwner(folder);
  const release = await lockfile
    .lock(folder, {
      lockfilePath: join(folder, "lock"),
      update: REFRESH_MS,
      stale: owner ? STALE_WITH_OWNER_MS : STALE_WITHOUT_OWNER_MS,
      retries: { retries: owner ? 0 : 14, factor: 1, minTimeout: 500 },
      onCompromised: () => {
        // Thrown from a timer, this ends the process before two writers can damage the database.
        throw new Error(`The lock on the data folder ${folder} was removed or taken by another process.`);
      },
    })
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ELOCKED") throw error;
      throw new Error(
        `The data folder ${folder} is in use by another Playproof${owner ? ` (process ${owner})` : ""}. ` +
          "Stop that one, set PLAYPROOF_DATA_DIR to another folder, or set DATABASE_URL to share PostgreSQL.",
      );
    });
  await writeFile(ownerFile(folder), JSON.stringify({ pid: process.pid, host: hostname() }));
  return async () => {
    await rm(ownerFile(folder), { force: true });
    await release();
  };
}
