import { eq, type SQL } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { apiKeys } from "@/db/schema/grants";
import { recordAudit } from "../audit/record-audit";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

export async function revokeApiKey(scope: Scope, keyId: string): Promise<void> {
  found(await inScope(scope, (tx) => revokeKeysWhere(scope, tx, eq(apiKeys.id, keyId))), "key");
}

export async function revokeKeysWhere(
  scope: Scope,
  tx: Transaction,
  which: SQL,
  reason?: string,
): Promise<{ id: string }[]> {
  const keys = await tx.delete(apiKeys).where(which).returning();
  for (const key of keys)
    await recordAudit(scope, tx, "api-key.revoked", key, { prefix: key.prefix, reason });
  return keys;
}
