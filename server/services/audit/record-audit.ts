import type { AuditAction } from "@/core/workspace/audit-actions";
import type { Transaction } from "@/db/client";
import { auditEntries } from "@/db/schema/audit";
import { storable } from "@/db/storable";
import type { Scope } from "../scope";

const NAMES_SHOWN = 3;

export interface AuditSubject {
  id: string;
  name: string;
}

/** Notes who changed what, in the transaction of the change. Give it no secret. */
export async function recordAudit(
  { actor }: Scope,
  tx: Transaction,
  action: AuditAction,
  subject: AuditSubject | AuditSubject[],
  details?: Record<string, unknown>,
): Promise<void> {
  const subjects = [subject].flat();
  const names = subjects.slice(0, NAMES_SHOWN).map(({ name }) => name);
  const more = subjects.length - names.length;
  await tx.insert(auditEntries).values(
    storable({
      actor: actor?.name ?? "Playproof",
      actorId: actor?.key?.id ?? actor?.userId,
      action,
      subject: names.join(", ") + (more > 0 ? ` and ${more} more` : ""),
      subjectIds: subjects.map(({ id }) => id),
      details,
    }),
  );
}
