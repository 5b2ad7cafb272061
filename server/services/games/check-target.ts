import { type Game, games } from "@/db/schema/catalogue";
import { chooseProject } from "../projects/choose-project";
import { found } from "../refusal";
import { queueRun } from "../runs/start-run";
import { inScope, type Scope } from "../scope";
import { nameFor } from "./targets";

export type GameSettings = Partial<
  Pick<Game, "name" | "projectId" | "devices" | "tags" | "loadLimitSeconds" | "inputSchema">
>;

/** Starts a run of a target. A known target keeps its game, and every setting that is not given. */
export function checkTarget(
  scope: Scope,
  target: string,
  settings: GameSettings = {},
): Promise<{ runId: string }> {
  return inScope(scope, async (tx) => {
    const projectId = await chooseProject(tx, settings.projectId);
    const rows = await tx
      .insert(games)
      .values({ ...settings, target, projectId, name: settings.name ?? nameFor(target) })
      .onConflictDoUpdate({ target: [games.workspaceId, games.target], set: { ...settings, target } })
      .returning();
    return queueRun(scope, tx, found(rows, "game"));
  });
}
