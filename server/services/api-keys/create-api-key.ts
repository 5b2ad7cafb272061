import { sql } from "drizzle-orm";
import { apiKeys } from "@/db/schema/grants";
import { newToken } from "@/server/platform/tokens";
import { recordAudit } from "../audit/record-audit";
import { requireProjects } from "../projects/choose-project";
import { found, Refusal } from "../refusal";
import { inScope, personOf, type Scope } from "../scope";

/** Lets secret scanners, and people, tell what a leaked key opens. */
const KEY_PREFIX = "ppk_";
const MAX_KEYS = 50;

interface NewKey {
  name: string;
  scopes: string[];
  expiresInDays?: number;
  projectIds?: string[] | null;
}

/** The key is returned this once. */
export function createApiKey(
  scope: Scope,
  { name, scopes, expiresInDays, projectIds }: NewKey,
): Promise<{ id: string; key: string }> {
  const { token, tokenHash } = newToken(KEY_PREFIX);
  const prefix = token.slice(0, KEY_PREFIX.length + 6);
  const expiresAt = expiresInDays ? sql`now() + make_interval(days => ${expiresInDays})` : null;
  return inScope(scope, async (tx) => {
    if ((await tx.$count(apiKeys)) >= MAX_KEYS) {
      throw new Refusal("CONFLICT", `A workspace can have at most ${MAX_KEYS} keys. Revoke one first.`);
    }
    await requireProjects(tx, projectIds);
    const values = {
      name,
      scopes,
      projectIds,
      prefix,
      tokenHash,
      expiresAt,
      createdBy: personOf(scope).userId,
    };
    const { id } = found(await tx.insert(apiKeys).values(values).returning(), "key");
    await recordAudit(scope, tx, "api-key.created", { id, name }, { prefix, scopes, projectIds });
    return { id, key: token };
  });
}
