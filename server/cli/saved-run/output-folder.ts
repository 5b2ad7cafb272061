import { constants, existsSync, mkdtempSync, rmSync } from "node:fs";
import { access, cp, mkdir, readdir, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve, sep } from "node:path";
import { UsageError } from "../exit-status";
import { MANIFEST_FILE, type Manifest, readManifest } from "./read-run";

const RUN_ENTRIES = [MANIFEST_FILE, "report.json", "report.html", "evidence.json", "frames"];

/** Refuses a folder that cannot be written or made. It makes nothing. */
export async function requireWritable(folder: string, flag: string): Promise<void> {
  let nearest = resolve(folder);
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  if (!(await stat(nearest)).isDirectory())
    throw new UsageError(`${flag}: ${nearest} is a file, not a folder.`);
  await access(nearest, constants.W_OK).catch(() => {
    throw new UsageError(`${flag}: ${nearest} cannot be written.`);
  });
}

/** Refuses a folder in which a run would write over files that are not an earlier run's. */
export async function requireRoomForRun(dir: string): Promise<void> {
  await requireWritable(dir, "--out");
  const clash = RUN_ENTRIES.find((name) => existsSync(join(dir, name)));
  if (clash && !(await readManifest(dir))) {
    throw new UsageError(
      `--out would write over ${join(dir, clash)}, which is not from a run. Name another folder.`,
    );
  }
}

/** A run is gathered here first, so one that is interrupted leaves the last complete run as it was. */
export async function withStagingFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "playproof-run-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", remove);
  try {
    return await work(folder);
  } finally {
    process.off("exit", remove);
    remove();
  }
}

/** Puts a finished run in `dir`, in place of the run that was there. Other files stay. */
export async function publishRun(
  staged: string,
  dir: string,
  origin: Omit<Manifest, "files">,
): Promise<void> {
  const files = (await readdir(staged, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => relative(staged, join(entry.parentPath, entry.name)).split(sep).join("/"));
  for (const old of (await readManifest(dir))?.files ?? []) {
    const file = resolve(dir, old);
    if (file.startsWith(resolve(dir) + sep)) await rm(file, { force: true });
  }
  await mkdir(dir, { recursive: true });
  await writeFile(join(dir, MANIFEST_FILE), `${JSON.stringify({ ...origin, files }, null, 2)}\n`);
  await cp(staged, dir, { recursive: true });
}
