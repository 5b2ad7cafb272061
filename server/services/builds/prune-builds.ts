import { and, eq, inArray, sql } from "drizzle-orm";
import { buildBefore, surplusBuilds } from "@/core/builds/kept-builds";
import type { Transaction } from "@/db/client";
import { builds } from "@/db/schema/catalogue";
import { ACTIVE_STATUSES, isActiveRun, replays, runs } from "@/db/schema/runs";
import { discardFolders } from "../evidence/discard-folders";
import { findGame } from "../games/find-games";
import { storedBuilds } from "./find-builds";
import { buildKey } from "./locations";

/** Lets go of the zips of old builds that nothing waits for. Resolves to their folders. The game must be locked. */
export async function pruneBuilds(tx: Transaction, gameId: string): Promise<string[]> {
  const stored = await storedBuilds(tx, gameId);
  const waiting = await tx
    .select({ buildId: runs.buildId, condition: runs.condition, conditions: runs.conditions })
    .from(runs)
    .where(and(eq(runs.gameId, gameId), isActiveRun));
  const traced = await tx
    .select({ buildId: replays.buildId })
    .from(replays)
    .where(and(inArray(replays.buildId, idsOf(stored)), inArray(replays.status, ACTIVE_STATUSES)));
  const returnedFrom = waiting.map(({ buildId, condition, conditions }) =>
    buildId && [condition, ...conditions].includes("returning") ? buildBefore(stored, buildId)?.id : null,
  );
  const inUse = [await findGame(tx, gameId), ...waiting, ...traced].map(({ buildId }) => buildId);
  const surplus = surplusBuilds(stored, [
    ...inUse,
    ...returnedFrom,
    ...idsOf(stored.filter(({ review }) => review === "pending")),
  ]);
  await tx
    .update(builds)
    .set({ removedAt: sql`now()` })
    .where(inArray(builds.id, idsOf(surplus)));
  const folders = surplus.map(buildKey);
  await discardFolders(tx, folders);
  return folders;
}

function idsOf(some: { id: string }[]): string[] {
  return some.map(({ id }) => id);
}
