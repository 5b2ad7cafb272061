import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { patches, type StoredPatch } from "@/db/schema/healing";
import { found } from "../refusal";
import { lockTemplate } from "../templates/find-template";

export async function findPatch(tx: Transaction, patchId: string): Promise<StoredPatch> {
  return found(await tx.select().from(patches).where(eq(patches.id, patchId)), "patch");
}

/** Takes its template's lock, and reads the patch as the last holder left it. */
export async function lockPatch(tx: Transaction, patchId: string): Promise<StoredPatch> {
  await lockTemplate(tx, (await findPatch(tx, patchId)).templateId);
  return findPatch(tx, patchId);
}
