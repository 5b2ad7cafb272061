import { and, desc, eq } from "drizzle-orm";
import { type Build, builds } from "@/db/schema/catalogue";
import { findGame } from "../games/find-games";
import { olderThan, type Page, type PageRequest, pageOf, positionOf } from "../paging";
import { inScope, type Scope } from "../scope";

/** Newest first. */
export function listBuilds(
  scope: Scope,
  gameId: string,
  { limit, cursor }: PageRequest,
): Promise<Page<Build>> {
  return inScope(scope, async (tx) => {
    await findGame(tx, gameId);
    const rows = await tx
      .select({ row: builds, position: positionOf(builds) })
      .from(builds)
      .where(and(eq(builds.gameId, gameId), olderThan(builds, cursor)))
      .orderBy(desc(builds.createdAt), desc(builds.id))
      .limit(limit + 1);
    return pageOf(rows, limit);
  });
}
