import { stat } from "node:fs/promises";
import { join } from "node:path";
import { cannotUnpack, extractZip } from "@/server/platform/builds/extract-zip";
import { unwrapFolder } from "@/server/platform/builds/find-entry";
import { messageOf, UsageError } from "../exit-status";
import { withStagingFolder } from "./output-folder";
import { holdsRun, readRun, type SavedRun } from "./read-run";

/** Lends a saved run, from its folder or its zip, with the place for a replay's files if no other is named. */
export async function withSavedRun<T>(
  path: string,
  work: (run: SavedRun, replayFolder: string) => Promise<T>,
): Promise<T> {
  if (!(await stat(path).catch(() => null))?.isFile()) return work(await readRun(path), join(path, "replay"));
  return withStagingFolder(async (scratch) => {
    await extractZip(path, scratch)
      .catch(cannotUnpack(path))
      .catch((cause) => Promise.reject(new UsageError(messageOf(cause), { cause })));
    const dir = await unwrapFolder(scratch);
    if (!holdsRun(dir))
      throw new UsageError(
        `${path} is not a run's download: it has no report.json. Give a build with --target.`,
      );
    return work(await readRun(dir), `${path.replace(/\.zip$/i, "")}-replay`);
  });
}
