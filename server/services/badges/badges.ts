import { and, eq, inArray, isNull, lt } from "drizzle-orm";
import { BADGE_LIFE_MS } from "@/core/catalogue/badge";
import type { GameStatus } from "@/core/catalogue/game-status";
import { iso } from "@/core/values/time";
import { badges } from "@/db/schema/grants";
import { gameStates } from "@/db/schema/monitoring";
import { withToken } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";
import { hashToken, newToken } from "@/server/platform/tokens";
import { recordAudit } from "../audit/record-audit";
import { findGame } from "../games/find-games";
import { getGame } from "../games/list-games";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

/** Null until someone makes the game's status public. */
export function badgeUrl(scope: Scope, gameId: string): Promise<string | null> {
  return inScope(scope, async (tx) => {
    await findGame(tx, gameId);
    const [badge] = await tx.select().from(badges).where(eq(badges.gameId, gameId));
    return badge ? `${scope.platform.config.publicUrl}/api/badges/${badge.token}.svg` : null;
  });
}

export function createBadge(scope: Scope, gameId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const { name } = await findGame(tx, gameId);
    const made = await tx
      .insert(badges)
      .values({ gameId, ...newToken() })
      .onConflictDoNothing()
      .returning();
    if (made.length > 0) await recordAudit(scope, tx, "badge.created", { id: gameId, name });
  });
}

export function revokeBadge(scope: Scope, gameId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    found(await tx.delete(badges).where(eq(badges.gameId, gameId)).returning(), "badge");
    await recordAudit(scope, tx, "badge.revoked", await findGame(tx, gameId));
  });
}

/** A schedule knows when its game is overdue. Without one, only the verdict's age can tell. */
export async function statusForBadge(
  platform: Platform,
  token: string,
  now = Date.now(),
): Promise<GameStatus> {
  const tokenHash = hashToken(token);
  const rows = await withToken(platform.db, tokenHash, (tx) =>
    tx.select().from(badges).where(eq(badges.tokenHash, tokenHash)),
  );
  const { workspaceId, gameId } = found(rows, "badge");
  const scope = { platform, workspaceId };
  const { status, plan, devices, target } = await getGame(scope, gameId, now);
  if (plan?.nextAt || status === "broken" || status === "unchecked") return status;
  const isOld = and(
    eq(gameStates.gameId, gameId),
    eq(gameStates.target, target),
    inArray(gameStates.device, devices),
    isNull(gameStates.condition),
    isNull(gameStates.furtherTemplateId),
    lt(gameStates.runStartedAt, iso(now - BADGE_LIFE_MS)),
  );
  return (await inScope(scope, (tx) => tx.$count(gameStates, isOld))) > 0 ? "stale" : status;
}
