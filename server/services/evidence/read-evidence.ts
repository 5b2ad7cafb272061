import { eq } from "drizzle-orm";
import type { Evidence } from "@/core/evidence/evidence";
import { type Run, runs } from "@/db/schema/runs";
import { found, Refusal } from "../refusal";
import { EVIDENCE_GONE, NO_PICTURES } from "../retention/hold-evidence";
import { inScope, type Scope } from "../scope";
import { attemptKey, isPicture, type RunAttempt, runKey } from "./locations";
import { missingPicture } from "./missing-picture";

/** `path` starts with the folder of an attempt or a replay. */
export async function readEvidence(scope: Scope, runId: string, path: string): Promise<Uint8Array> {
  const run = await findRun(scope, runId);
  if (run.withoutPictures && isPicture(path)) return missingPicture();
  return readFile(scope, `${runKey(run.workspaceId, run.id)}/${path}`);
}

/** `path` is as the run's report gives it. */
export async function readAttemptFile(scope: Scope, runId: string, path: string): Promise<Uint8Array> {
  const run = await findRun(scope, runId);
  if (run.withoutPictures && isPicture(path)) throw new Refusal("NOT_FOUND", `${NO_PICTURES}.`);
  return readFile(scope, `${attemptKey(run)}/${path}`);
}

/** What the agent gathered. Null for a run that could not be made, or was pruned. */
export async function readGathered({ platform }: Scope, run: RunAttempt): Promise<Evidence | null> {
  const bytes = await platform.store.read(`${attemptKey(run)}/evidence.json`);
  return bytes && JSON.parse(new TextDecoder().decode(bytes));
}

/** Refuses a run whose files were pruned. */
export async function findRun(
  scope: Scope,
  runId: string,
): Promise<RunAttempt & Pick<Run, "withoutPictures" | "buildId">> {
  const { id, workspaceId, attempt, prunedAt, withoutPictures, buildId } = runs;
  const run = await inScope(scope, async (tx) =>
    found(
      await tx
        .select({ id, workspaceId, attempt, prunedAt, withoutPictures, buildId })
        .from(runs)
        .where(eq(id, runId)),
      "run",
    ),
  );
  if (run.prunedAt) throw new Refusal("NOT_FOUND", `${EVIDENCE_GONE}.`);
  return run;
}

async function readFile({ platform }: Scope, key: string): Promise<Uint8Array> {
  const bytes = await platform.store.read(key);
  if (!bytes) throw new Refusal("NOT_FOUND", "There is no such file.");
  return bytes;
}
