import { createHash } from "node:crypto";
import { mkdir, readdir, rm } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";

/** Chromium puts a socket 45 characters below its temporary folder, and a socket's path can have 107. */
const MAX_PATH_LENGTH = 62;
const VARIABLE = process.platform === "win32" ? "TEMP" : "TMPDIR";

/**
 * Gathers this process's temporary files, and its browser's, in a folder named after it, until the
 * returned function is called. A killed process cannot remove its own, so the next to start does.
 */
export async function claimScratchFolder(): Promise<() => Promise<void>> {
  const folder = await ownPathIn(tmpdir(), "playproof-");
  const before = process.env[VARIABLE];
  if (process.platform === "linux" && folder.length > MAX_PATH_LENGTH) return async () => undefined;
  try {
    await mkdir(folder, { mode: 0o700 });
  } catch {
    // Not ours, or not writable. Whatever needs a temporary file will say so.
    return async () => undefined;
  }
  process.env[VARIABLE] = folder;
  return async () => {
    if (before === undefined) delete process.env[VARIABLE];
    else process.env[VARIABLE] = before;
    await remove(folder);
  };
}

/** A path in `parent` that is named after this process. Those of processes that have ended are removed. */
export async function ownPathIn(parent: string, start: string): Promise<string> {
  // Containers may share the folder, and each has process ids of its own.
  const prefix = `${start}${createHash("sha256").update(hostname()).digest("hex").slice(0, 6)}-`;
  for (const name of await readdir(parent).catch(() => [])) {
    const pid = name.startsWith(prefix) ? Number(name.slice(prefix.length)) : 0;
    if (pid > 0 && (pid === process.pid || isGone(pid))) await remove(join(parent, name));
  }
  return join(parent, `${prefix}${process.pid}`);
}

function isGone(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** Another user's folder cannot be removed, and is no reason not to start. */
function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}
