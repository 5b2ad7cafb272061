import { and, eq, gt, isNull, or, sql } from "drizzle-orm";
import { apiKeys } from "@/db/schema/grants";
import { withToken } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";
import { hashToken } from "@/server/platform/tokens";
import { inScope, type Scope } from "../scope";

const USE_NOTED_EVERY_MS = 60_000;

export interface KeyHolder {
  keyId: string;
  scope: Scope;
}

/** Null for a key that is unknown, revoked or expired. */
export async function authenticateKey(platform: Platform, token: string): Promise<KeyHolder | null> {
  const tokenHash = hashToken(token);
  const current = or(isNull(apiKeys.expiresAt), gt(apiKeys.expiresAt, sql`now()`));
  const [key] = await withToken(platform.db, tokenHash, (tx) =>
    tx
      .select()
      .from(apiKeys)
      .where(and(eq(apiKeys.tokenHash, tokenHash), current)),
  );
  if (!key) return null;
  const actor = {
    name: `API key "${key.name}"`,
    role: "member",
    projectIds: key.projectIds,
    key: { id: key.id, scopes: key.scopes },
  } as const;
  const scope: Scope = { platform, workspaceId: key.workspaceId, actor };
  if (!key.lastUsedAt || Date.now() - Date.parse(key.lastUsedAt) > USE_NOTED_EVERY_MS) {
    await inScope(scope, (tx) =>
      tx.update(apiKeys).set({ lastUsedAt: sql`now()` }).where(eq(apiKeys.id, key.id)),
    );
  }
  return { keyId: key.id, scope };
}
