import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { found, Refusal } from "../refusal";

export const EVIDENCE_GONE = "This run's evidence was deleted because of its age";
export const NO_PICTURES = "This run's pictures were not stored because the disk was nearly full";

/** Keeps retention off a run until the transaction ends. Refused if it came first. `use` reads as `replayed`. */
export async function holdEvidence(tx: Transaction, runId: string, use: string): Promise<void> {
  const rows = await tx
    .select({ prunedAt: runs.prunedAt, withoutPictures: runs.withoutPictures })
    .from(runs)
    .where(eq(runs.id, runId))
    .for("no key update");
  const { prunedAt, withoutPictures } = found(rows, "run");
  if (prunedAt || withoutPictures)
    throw new Refusal("CONFLICT", `${prunedAt ? EVIDENCE_GONE : NO_PICTURES}, so it cannot be ${use}.`);
}
