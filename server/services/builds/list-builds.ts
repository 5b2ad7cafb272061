import { and, desc, eq, isNull, type SQL } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { type Build, builds } from "@/db/schema/catalogue";
import { findGame } from "../games/find-games";
import { olderThan, type Page, type PageRequest, pageOf, positionOf } from "../paging";
import { inScope, type Scope } from "../scope";

/** Newest first. */
export async function pageBuilds(
  tx: Transaction,
  which: SQL | undefined,
  { limit, cursor }: PageRequest,
): Promise<Page<Build>> {
  const rows = await tx
    .select({ row: builds, position: positionOf(builds) })
    .from(builds)
    .where(and(which, olderThan(builds, cursor)))
    .orderBy(desc(builds.createdAt), desc(builds.id))
    .limit(limit + 1);
  return pageOf(rows, limit);
}

/** Those that can be played. */
export function listBuilds(scope: Scope, gameId: string, page: PageRequest): Promise<Page<Build>> {
  return inScope(scope, async (tx) => {
    await findGame(tx, gameId);
    return pageBuilds(tx, and(eq(builds.gameId, gameId), isNull(builds.removedAt)), page);
  });
}
