import { eq } from "drizzle-orm";
import { templateOfRun } from "@/core/template/from-route";
import { writeTemplate } from "@/core/template/write";
import { runs } from "@/db/schema/runs";
import { readGathered } from "../evidence/read-evidence";
import { findGame } from "../games/find-games";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

interface Draft {
  game: { id: string; name: string; projectId: string };
  /** Null if the run found no way into play, or its evidence is no longer kept. */
  source: string | null;
}

/** A run's way into play, as a template for the editor. */
export async function draftFromRun(scope: Scope, runId: string): Promise<Draft> {
  const { run, game } = await inScope(scope, async (tx) => {
    const run = found(await tx.select().from(runs).where(eq(runs.id, runId)), "run");
    return { run, game: await findGame(tx, run.gameId) };
  });
  const evidence = await readGathered(scope, run);
  const template = evidence && templateOfRun(evidence, game.name);
  const { id, name, projectId } = game;
  return { game: { id, name, projectId }, source: template && writeTemplate(template) };
}
