import { buildBefore } from "@/core/builds/kept-builds";
import type { Run } from "@/db/schema/runs";
import { inScope, type Scope } from "../scope";
import { storedBuilds } from "./find-builds";

/** The upload that a `returning` run's player met before, if it is still kept. */
export async function previousBuildOf(
  scope: Scope,
  { gameId, buildId, condition }: Run,
): Promise<string | undefined> {
  if (!buildId || condition !== "returning") return undefined;
  return buildBefore(await inScope(scope, (tx) => storedBuilds(tx, gameId)), buildId)?.id;
}
