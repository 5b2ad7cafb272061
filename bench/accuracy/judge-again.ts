import { join } from "node:path";
import { judgedParts } from "@/core/audits/judged-report";
import { readEvidence } from "@/server/agent/saved-run";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import { evidenceFolder, isTrial, outcomeOf, type Result } from "./results";

/** The results as today's audits and map would have them, from each check's saved evidence. */
export function judgeAgain(results: Result[], out: string): Promise<Result[]> {
  return Promise.all(
    results.map(async (result) => {
      if (!isTrial(result)) return result;
      const folder = join(out, evidenceFolder(result));
      const evidence = await readEvidence(folderEvidence(folder));
      if (!evidence) throw new Error(`${folder} has no evidence to judge.`);
      return { ...result, ...outcomeOf(judgedParts(evidence)) };
    }),
  );
}
