import { and, eq, inArray } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { type Build, builds } from "@/db/schema/catalogue";
import { apiKeys, trustedKeys } from "@/db/schema/grants";
import { recordAudit } from "../audit/record-audit";
import { storedBuilds } from "../builds/find-builds";
import { findGame, lockGame } from "../games/find-games";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

// A build is code that can read what is typed into it, and show it to whoever uploaded it.

/** Whoever has this scope can already type a secret into any site. */
export const MANAGES_SECRETS = "templates:write";

export interface BuildTrust {
  /** The game's current build, or else its latest upload, if it gets no secrets. Its key is null if that is unknown or revoked. */
  untrusted: { buildId: string; label: string; keyName: string | null } | null;
  /** The keys whose builds of this game get them. */
  keys: { id: string; name: string }[];
}

/** What a build that the actor uploads notes of where it came from. */
export async function sourceOfBuild(
  { actor }: Scope,
  tx: Transaction,
  gameId: string,
): Promise<Pick<Build, "keyId" | "getsSecrets">> {
  if (!actor?.key) return { keyId: null, getsSecrets: actor?.userId !== undefined && !actor.projectIds };
  const { id, scopes } = actor.key;
  const allowed = await tx.$count(
    trustedKeys,
    and(eq(trustedKeys.gameId, gameId), eq(trustedKeys.keyId, id)),
  );
  return { keyId: id, getsSecrets: scopes.includes(MANAGES_SECRETS) || allowed > 0 };
}

/** Whether all of these builds may be given secrets. A game with an address has none to ask about. */
export async function getSecrets(tx: Transaction, buildIds: (string | null | undefined)[]): Promise<boolean> {
  const ids = [...new Set(buildIds)].filter((id) => typeof id === "string");
  return ids.length === (await tx.$count(builds, and(inArray(builds.id, ids), eq(builds.getsSecrets, true))));
}

export function trustOfGame(scope: Scope, gameId: string): Promise<BuildTrust> {
  return inScope(scope, async (tx) => {
    const { buildId } = await findGame(tx, gameId);
    const [latest] = await storedBuilds(tx, gameId);
    const ids = [buildId, latest?.id].filter((id) => typeof id === "string");
    const [untrusted = null] = await tx
      .select({ buildId: builds.id, label: builds.label, keyName: apiKeys.name })
      .from(builds)
      .leftJoin(apiKeys, eq(apiKeys.id, builds.keyId))
      .where(and(inArray(builds.id, ids), eq(builds.getsSecrets, false)))
      .orderBy(builds.createdAt);
    const keys = await tx
      .select({ id: apiKeys.id, name: apiKeys.name })
      .from(trustedKeys)
      .innerJoin(apiKeys, eq(apiKeys.id, trustedKeys.keyId))
      .where(eq(trustedKeys.gameId, gameId))
      .orderBy(apiKeys.name);
    return { untrusted, keys };
  });
}

/** Gives secrets to a build, and to every other that its key has uploaded or will upload for the same game. */
export function trustBuild(scope: Scope, buildId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const { gameId, keyId, label } = found(
      await tx.select().from(builds).where(eq(builds.id, buildId)),
      "build",
    );
    const game = await lockGame(tx, gameId);
    const [key] = keyId ? await tx.select().from(apiKeys).where(eq(apiKeys.id, keyId)) : [];
    if (key) await tx.insert(trustedKeys).values({ gameId, keyId: key.id }).onConflictDoNothing();
    const allowed = key ? and(eq(builds.gameId, gameId), eq(builds.keyId, key.id)) : eq(builds.id, buildId);
    await tx.update(builds).set({ getsSecrets: true }).where(allowed);
    await recordAudit(scope, tx, "build.secrets-allowed", game, { label, key: key?.name });
  });
}

export function distrustKey(scope: Scope, gameId: string, keyId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const game = await lockGame(tx, gameId);
    const { name } = found(await tx.select().from(apiKeys).where(eq(apiKeys.id, keyId)), "key");
    await tx.delete(trustedKeys).where(and(eq(trustedKeys.gameId, gameId), eq(trustedKeys.keyId, keyId)));
    await tx
      .update(builds)
      .set({ getsSecrets: false })
      .where(and(eq(builds.gameId, gameId), eq(builds.keyId, keyId)));
    await recordAudit(scope, tx, "build.secrets-withdrawn", game, { key: name });
  });
}
