import { isDeepStrictEqual } from "node:util";
import { and, eq, ne } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { incidentGames } from "@/db/schema/alerts";
import { carriedStates, type Game, gameCredentials, games } from "@/db/schema/catalogue";
import { gameStates } from "@/db/schema/monitoring";
import { variables } from "@/db/schema/templates";
import { recordAudit } from "../audit/record-audit";
import { leaveIncident } from "../incidents/close-incident";
import { type LockedTransaction, lockMonitor } from "../monitors/lock-monitor";
import { choosePortal } from "../portals/choose-portal";
import { chooseProject } from "../projects/choose-project";
import { found, Refusal } from "../refusal";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";
import { lockGame } from "./find-games";
import type { GameSettings } from "./game-settings";
import { gameAt, lockAddresses, refuseHiddenAddress } from "./same-address";
import { addressTarget, originOf, refuseHostForAddress } from "./targets";
import { updateGames } from "./write-games";

export async function updateGame(
  scope: Scope,
  gameId: string,
  settings: GameSettings,
  url?: string,
  seen?: Seen,
): Promise<Game> {
  const target = url === undefined ? undefined : addressTarget(scope.platform.config, url);
  return inScope(scope, async (tx) => {
    // Before the game, as an import takes them.
    if (target) await lockAddresses(tx);
    const game = await lockGame(tx, gameId);
    refuseStale(game, seen, { ...settings, target });
    if (settings.projectId) await chooseProject(tx, settings.projectId);
    if (target) {
      if (!originOf(game.target))
        throw new Refusal("CONFLICT", "An uploaded or bundled game has no address.");
      if (((await gameAt(tx, target))?.id ?? gameId) !== gameId)
        throw new Refusal("CONFLICT", "Another game in this workspace already has that address.");
      const elsewhere = and(
        eq(gameCredentials.gameId, gameId),
        ne(gameCredentials.origin, new URL(target).origin),
      );
      const dropped = await tx.delete(gameCredentials).where(elsewhere).returning();
      if (dropped.length > 0) await recordAudit(scope, tx, "game.credentials-removed", game);
      const stale = and(eq(variables.gameId, gameId), ne(variables.origin, new URL(target).origin));
      for (const { name } of await tx.delete(variables).where(stale).returning())
        await recordAudit(scope, tx, "variable.removed", game, { name });
    }
    return changeGame(scope, tx, game, { ...settings, target });
  });
}

/** Writes and notes only what differs. The game must be locked. */
export async function changeGame(
  scope: Scope,
  tx: Transaction,
  game: Game,
  change: Partial<Game>,
): Promise<Game> {
  refuseHostForAddress(game.target, change.host);
  const differences = Object.entries({ ...change, ...(await choosePortal(tx, change.portal)) }).filter(
    ([field, value]) => value !== undefined && !isDeepStrictEqual(value, game[field as keyof Game]),
  );
  if (differences.length === 0) return game;
  const values = Object.fromEntries(differences);
  const { ownPortal: _copy, ...noted } = values;
  if (values.carryState === false || originOf(change.target ?? game.target) !== originOf(game.target))
    await tx.delete(carriedStates).where(eq(carriedStates.gameId, game.id));
  await recordAudit(scope, tx, "game.updated", game, noted);
  // First: a new address locks the game against whoever holds the monitor.
  if (values.target) await forgetFailures(await lockMonitor(tx), game.id);
  const set = {
    ...values,
    ...(values.name && { isNameGuessed: false }),
    ...(values.target && { verifiedBy: null }),
  };
  return found(await updateGames(tx, eq(games.id, game.id), set).catch(refuseHiddenAddress), "game");
}

/** They were of the former address. The scheduler closes an incident that this leaves empty. */
async function forgetFailures(tx: LockedTransaction, gameId: string): Promise<void> {
  await tx.delete(gameStates).where(eq(gameStates.gameId, gameId));
  await leaveIncident(tx, eq(incidentGames.gameId, gameId), "dropped", Date.now());
}
