import { statSync } from "node:fs";
import { templateOfRun } from "@/core/template/from-route";
import { writeTemplate } from "@/core/template/write";
import { readEvidence } from "@/server/agent/saved-run";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import { EXIT, UsageError } from "./exit-status";
import { readRun } from "./saved-run/read-run";
import { readTemplate } from "./templates";

/** `playproof template`: prints a saved run's way into play, or a template file as it was understood. */
export async function printTemplate(path: string): Promise<number> {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    process.stdout.write(writeTemplate(await readTemplate(path, "template")));
    return EXIT.ok;
  }
  const { target } = await readRun(path);
  const evidence = await readEvidence(folderEvidence(path));
  const template = evidence && templateOfRun(evidence, `Into ${target}`);
  if (!template)
    throw new UsageError(`The run in ${path} did not get into play, so it has no route to save.`);
  process.stdout.write(writeTemplate(template));
  return EXIT.ok;
}
