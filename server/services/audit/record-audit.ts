import type { Transaction } from "@/db/client";
import { auditEntries } from "@/db/schema/audit";
import { storable } from "@/db/storable";
import type { Scope } from "../scope";

/** Notes who changed what, in the transaction of the change. `action` reads as `game.deleted`. Give it no secret. */
export async function recordAudit(
  { actor }: Scope,
  tx: Transaction,
  action: string,
  subject: string,
  details?: Record<string, unknown>,
): Promise<void> {
  await tx
    .insert(auditEntries)
    .values(storable({ actor: actor?.name ?? "Playproof", action, subject, details }));
}
