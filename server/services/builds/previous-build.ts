import { and, desc, eq, sql } from "drizzle-orm";
import { builds } from "@/db/schema/catalogue";
import type { Run } from "@/db/schema/runs";
import { inScope, type Scope } from "../scope";

/** The upload that a `returning` run's player met before, if it is still kept. */
export async function previousBuildOf(
  scope: Scope,
  { gameId, buildId, condition }: Run,
): Promise<string | undefined> {
  if (!buildId || condition !== "returning") return undefined;
  const isEarlier = sql`${builds.createdAt} < (select created_at from builds played where played.id = ${buildId})`;
  const [previous] = await inScope(scope, (tx) =>
    tx
      .select({ id: builds.id })
      .from(builds)
      .where(and(eq(builds.gameId, gameId), isEarlier))
      .orderBy(desc(builds.createdAt))
      .limit(1),
  );
  return previous?.id;
}
