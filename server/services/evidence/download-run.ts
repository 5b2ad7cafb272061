import type { Readable } from "node:stream";
import { BUILD_FILE } from "@/core/reporting/download";
import { writeZip } from "@/server/platform/write-zip";
import { zipKey } from "../builds/locations";
import { Refusal } from "../refusal";
import type { Scope } from "../scope";
import { attemptKey } from "./locations";
import { findRun } from "./read-evidence";

/** A run's files as a zip, which `playproof replay` takes. It needs an upload's build too. */
export async function downloadRun(scope: Scope, runId: string, { withBuild = true } = {}): Promise<Readable> {
  const { store } = scope.platform;
  const run = await findRun(scope, runId);
  const folder = attemptKey(run);
  if (!(await store.read(`${folder}/report.json`))) throw new Refusal("NOT_FOUND", "This run has no report.");
  return writeZip(async (add) => {
    for await (const key of store.list(folder)) {
      // Only this server's key opens what the game's server answered.
      const file = key.endsWith(".sealed") ? null : await store.stream(key);
      if (file) await add(key.slice(folder.length + 1), file.content);
    }
    const build = withBuild && run.buildId && (await store.stream(zipKey({ ...run, id: run.buildId })));
    if (build) await add(BUILD_FILE, build.content);
  });
}
