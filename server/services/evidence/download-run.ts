import type { Readable } from "node:stream";
import { writeZip } from "@/server/platform/write-zip";
import { Refusal } from "../refusal";
import type { Scope } from "../scope";
import { attemptKey } from "./locations";
import { findRun } from "./read-evidence";

/** A run's files as a zip, which `playproof replay` takes. */
export async function downloadRun(scope: Scope, runId: string): Promise<Readable> {
  const { store } = scope.platform;
  const folder = attemptKey(await findRun(scope, runId));
  if (!(await store.read(`${folder}/report.json`))) throw new Refusal("NOT_FOUND", "This run has no report.");
  return writeZip(async (add) => {
    for await (const key of store.list(folder)) {
      // Only this server's key opens what the game's server answered.
      const file = key.endsWith(".sealed") ? null : await store.stream(key);
      if (file) await add(key.slice(folder.length + 1), file.content);
    }
  });
}
