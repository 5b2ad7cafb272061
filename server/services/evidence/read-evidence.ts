import { eq } from "drizzle-orm";
import { runs } from "@/db/schema/runs";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { runKey } from "./locations";

export async function readEvidence(scope: Scope, runId: string, path: string): Promise<Uint8Array> {
  const run = await inScope(scope, async (tx) =>
    found(await tx.select({ id: runs.id }).from(runs).where(eq(runs.id, runId)), "run"),
  );
  const bytes = await scope.platform.store.read(`${runKey(scope.workspaceId, run.id)}/${path}`);
  if (!bytes) throw new Refusal("NOT_FOUND", "There is no such file.");
  return bytes;
}
