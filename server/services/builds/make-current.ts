import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { builds, games } from "@/db/schema/catalogue";
import { recordAudit } from "../audit/record-audit";
import { lockGame } from "../games/find-games";
import { isUpload } from "../games/targets";
import { updateGames } from "../games/write-games";
import { Refusal } from "../refusal";
import { queueRun, type StartedRuns } from "../runs/start-run";
import { inScope, type Scope } from "../scope";
import { findBuild, findStoredBuild } from "./find-builds";

/** Makes any build the one that its game's checks play, and checks it, so that the game's status follows. */
export function makeCurrent(scope: Scope, buildId: string): Promise<StartedRuns> {
  return inScope(scope, (tx) => promote(scope, tx, buildId));
}

export async function promote(scope: Scope, tx: Transaction, buildId: string): Promise<StartedRuns> {
  const game = await lockGame(tx, (await findBuild(tx, buildId)).gameId);
  if (!isUpload(game.target))
    throw new Refusal("CONFLICT", "This game is checked at its address, so none of its builds is current.");
  // Under the lock, since an upload that held it may have let the zip go.
  const { label, commit, review } = await findStoredBuild(tx, buildId);
  // To make a submitted build current is to approve it, which is not for a partner to do.
  if (review && review !== "approved" && scope.actor?.projectIds)
    throw new Refusal("FORBIDDEN", "Someone who is limited to projects cannot approve a submitted build.");
  await tx
    .update(builds)
    .set({ candidate: false, precedesId: null, review: review && "approved" })
    .where(eq(builds.id, buildId));
  await updateGames(tx, eq(games.id, game.id), { buildId });
  await recordAudit(scope, tx, "build.made-current", game, { label, commit });
  return queueRun(scope, tx, { ...game, buildId }, scope.actor?.key ? "api" : "manual");
}
