import { eq } from "drizzle-orm";
import { apiKeys } from "@/db/schema/grants";
import { recordAudit } from "../audit/record-audit";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

export function revokeApiKey(scope: Scope, keyId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const { name, prefix } = found(await tx.delete(apiKeys).where(eq(apiKeys.id, keyId)).returning(), "key");
    await recordAudit(scope, tx, "api-key.revoked", { id: keyId, name }, { prefix });
  });
}
