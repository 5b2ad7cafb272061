import { and, eq, inArray, isNull } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { builds } from "@/db/schema/catalogue";
import { ACTIVE_STATUSES, isActiveRun, replays, runs } from "@/db/schema/runs";
import { recordAudit } from "../audit/record-audit";
import { buildKey } from "../builds/locations";
import { discardFolders, removeDiscarded } from "../evidence/discard-folders";
import { runKey } from "../evidence/locations";
import { Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { lockGames } from "./find-games";
import { removeGames } from "./write-games";

export async function deleteGame(scope: Scope, gameId: string): Promise<void> {
  if ((await deleteGames(scope, [gameId])).playing > 0) {
    throw new Refusal("CONFLICT", "This game is being played now. Cancel that run, or wait for it to end.");
  }
}

/** Deletes games with their runs, evidence and builds. Those that are being played now stay. */
export async function deleteGames(
  scope: Scope,
  gameIds: string[],
): Promise<{ deleted: number; playing: number }> {
  const { folders, ...counts } = await inScope(scope, async (tx) => {
    const locked = await lockGames(tx, gameIds);
    const playing = await beingPlayed(tx, gameIds);
    const idle = locked.filter(({ id }) => !playing.has(id));
    const ids = idle.map(({ id }) => id);
    const history = await tx
      .select({ id: runs.id })
      .from(runs)
      .where(and(inArray(runs.gameId, ids), isNull(runs.prunedAt)));
    const uploads = await tx
      .select()
      .from(builds)
      .where(and(inArray(builds.gameId, ids), isNull(builds.removedAt)));
    await removeGames(tx, idle);
    if (idle.length > 0) await recordAudit(scope, tx, "game.deleted", idle);
    const folders = [...history.map(({ id }) => runKey(scope.workspaceId, id)), ...uploads.map(buildKey)];
    await discardFolders(tx, folders);
    return { deleted: idle.length, playing: playing.size, folders };
  });
  await removeDiscarded(scope.platform, folders);
  return counts;
}

/** The locks keep a worker from taking a queued job meanwhile. Later, it finds nothing to do. */
async function beingPlayed(tx: Transaction, gameIds: string[]): Promise<Set<string>> {
  const ofGames = inArray(runs.gameId, gameIds);
  const checks = await tx
    .select({ gameId: runs.gameId, status: runs.status })
    .from(runs)
    .where(and(ofGames, isActiveRun))
    .for("update");
  const repeats = await tx
    .select({ gameId: runs.gameId, status: replays.status })
    .from(replays)
    .innerJoin(runs, eq(runs.id, replays.runId))
    .where(and(ofGames, inArray(replays.status, ACTIVE_STATUSES)))
    .for("update");
  return new Set(
    [...checks, ...repeats].filter(({ status }) => status === "running").map(({ gameId }) => gameId),
  );
}
