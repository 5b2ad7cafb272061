import { and, desc, eq, inArray, isNull } from "drizzle-orm";
import type { Revision } from "@/core/builds/revision";
import type { Transaction } from "@/db/client";
import { type Build, builds } from "@/db/schema/catalogue";
import { found, Refusal } from "../refusal";

export async function findBuild(tx: Transaction, buildId: string): Promise<Build> {
  return found(await tx.select().from(builds).where(eq(builds.id, buildId)), "build");
}

/** One that can be played. */
export async function findStoredBuild(tx: Transaction, buildId: string): Promise<Build> {
  const build = await findBuild(tx, buildId);
  if (build.removedAt) throw new Refusal("NOT_FOUND", "That build's zip is no longer kept. Upload it again.");
  return build;
}

/** Those of a game that still have their zips, newest first. */
export function storedBuilds(tx: Transaction, gameId: string): Promise<Build[]> {
  return tx
    .select()
    .from(builds)
    .where(and(eq(builds.gameId, gameId), isNull(builds.removedAt)))
    .orderBy(desc(builds.createdAt));
}

export function revisionOf({ label, branch, commit }: Build): Revision {
  return { label, branch, commit };
}

export async function revisionsOf(
  tx: Transaction,
  buildIds: (string | null)[],
): Promise<Map<string | null, Revision>> {
  const ids = [...new Set(buildIds)].filter((id) => id !== null);
  const rows = ids.length > 0 ? await tx.select().from(builds).where(inArray(builds.id, ids)) : [];
  return new Map(rows.map((build) => [build.id, revisionOf(build)]));
}
