import { eq } from "drizzle-orm";
import { games } from "@/db/schema/catalogue";
import { isActive, replays, runs } from "@/db/schema/runs";
import { runKey } from "../evidence/locations";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";

/** Deletes a game with all its runs and their evidence. */
export async function deleteGame(scope: Scope, gameId: string): Promise<void> {
  const deleted = await inScope(scope, async (tx) => {
    found(await tx.select({ id: games.id }).from(games).where(eq(games.id, gameId)).for("update"), "game");
    const history = await tx
      .select({ id: runs.id, status: runs.status, replayStatus: replays.status })
      .from(runs)
      .leftJoin(replays, eq(replays.runId, runs.id))
      .where(eq(runs.gameId, gameId));
    if (history.some((run) => isActive(run.status) || isActive(run.replayStatus))) {
      throw new Refusal("CONFLICT", "This game is being played now. Cancel that run, or wait for it to end.");
    }
    await tx.delete(games).where(eq(games.id, gameId));
    return history;
  });
  for (const run of deleted) await scope.platform.store.removeFolder(runKey(scope.workspaceId, run.id));
}
