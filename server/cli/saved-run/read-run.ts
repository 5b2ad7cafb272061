import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { VERDICTS, type Verdict } from "@/core/evidence/report";
import { UsageError } from "../exit-status";

/** What the command line adds to a run's folder, beside the agent's own files. */
export const MANIFEST_FILE = "run.json";

const manifestSchema = z.object({
  /** The target's full address or absolute path. */
  location: z.string(),
  offline: z.boolean().default(false),
  /** Everything that the run wrote, which is all that a later run may remove. */
  files: z.array(z.string()),
});
export type Manifest = z.infer<typeof manifestSchema>;

const reportSchema = z.object({ version: z.literal(1), target: z.string(), verdict: z.enum(VERDICTS) });

export interface SavedRun {
  dir: string;
  target: string;
  verdict: Verdict;
  manifest: Manifest | undefined;
}

export const holdsRun = (dir: string): boolean => existsSync(join(dir, "report.json"));

export async function readManifest(dir: string): Promise<Manifest | undefined> {
  return manifestSchema.safeParse(await readJson(join(dir, MANIFEST_FILE))).data;
}

/** The folder itself, or else the runs that a check of several targets left in it. */
export async function runsIn(dir: string): Promise<string[]> {
  const inside = holdsRun(dir) ? [] : await readdir(dir).catch(() => []);
  const runs = inside.map((name) => join(dir, name)).filter(holdsRun);
  return runs.length > 0 ? runs.sort() : [dir];
}

export async function readRun(dir: string): Promise<SavedRun> {
  if (!holdsRun(dir)) {
    const [inside] = await runsIn(dir);
    const advice =
      inside !== dir
        ? `Name one of the runs in it, such as ${inside}`
        : "Name a folder written by `playproof check --out`.";
    throw new UsageError(`${dir} is not a saved run: it has no report.json. ${advice}`);
  }
  const report = reportSchema.safeParse(await readJson(join(dir, "report.json"))).data;
  if (!report) throw new UsageError(`${join(dir, "report.json")} is damaged, or is not a Playproof report.`);
  return { dir, target: report.target, verdict: report.verdict, manifest: await readManifest(dir) };
}

async function readJson(file: string): Promise<unknown> {
  try {
    return JSON.parse(await readFile(file, "utf8"));
  } catch {
    return undefined;
  }
}
