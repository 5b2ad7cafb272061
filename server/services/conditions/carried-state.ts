import { and, eq, sql } from "drizzle-orm";
import type { Device } from "@/core/evidence/report";
import type { SavedState } from "@/core/evidence/saved-state";
import { carriedStates, type Game, games } from "@/db/schema/catalogue";
import type { Run } from "@/db/schema/runs";
import { recordAudit } from "../audit/record-audit";
import { findGame, lockGame } from "../games/find-games";
import { originOf } from "../games/targets";
import { sameCheck } from "../monitors/same-check";
import { inScope, type Scope } from "../scope";

interface Carrier {
  read(): Promise<SavedState | null>;
  write(state: SavedState): Promise<void>;
}

/** A run of another origin or build, or with a template from outside, neither gets the game's state nor replaces it. */
function carries(game: Game, run: Run): boolean {
  return (
    game.carryState &&
    !run.sealedTemplate &&
    originOf(game.target) === originOf(run.target) &&
    game.buildId === run.buildId
  );
}

/** Where a `returning` run finds what the last one left, if its game carries that from run to run. */
export async function carrierOf(scope: Scope, run: Run): Promise<Carrier | undefined> {
  if (run.condition !== "returning") return undefined;
  if (!carries(await inScope(scope, (tx) => findGame(tx, run.gameId)), run)) return undefined;
  const { vault, log } = scope.platform;
  const own = sameCheck(carriedStates, run);
  let wentOn = false;
  return {
    async read() {
      const [row] = await inScope(scope, (tx) =>
        tx
          .select({ sealed: carriedStates.sealed, game: games })
          .from(carriedStates)
          .innerJoin(games, and(eq(games.id, carriedStates.gameId), own)),
      );
      if (!row || !carries(row.game, run)) return null;
      wentOn = true;
      try {
        return JSON.parse(vault.open(row.sealed));
      } catch (err) {
        log.warn({ err, gameId: run.gameId }, "A game's carried state cannot be read, so it starts afresh");
        return null;
      }
    },
    write: (state) =>
      inScope(scope, async (tx) => {
        if (!carries(await lockGame(tx, run.gameId), run)) return;
        // What someone cleared during the run stays cleared.
        if (wentOn && (await tx.$count(carriedStates, own)) === 0) return;
        const latest = { sealed: vault.seal(JSON.stringify(state)), savedAt: sql`now()` };
        await tx
          .insert(carriedStates)
          .values({ gameId: run.gameId, device: run.device, ...latest })
          .onConflictDoUpdate({
            target: [carriedStates.workspaceId, carriedStates.gameId, carriedStates.device],
            set: latest,
          });
      }),
  };
}

/** When each device's state was saved. What it holds is never given out. */
export function describeCarried(
  scope: Scope,
  gameId: string,
): Promise<{ device: Device; savedAt: string }[]> {
  return inScope(scope, async (tx) => {
    await findGame(tx, gameId);
    return tx
      .select({ device: carriedStates.device, savedAt: carriedStates.savedAt })
      .from(carriedStates)
      .where(eq(carriedStates.gameId, gameId))
      .orderBy(carriedStates.device);
  });
}

export function clearCarried(scope: Scope, gameId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const game = await lockGame(tx, gameId);
    await tx.delete(carriedStates).where(eq(carriedStates.gameId, gameId));
    await recordAudit(scope, tx, "game.state-cleared", game);
  });
}
