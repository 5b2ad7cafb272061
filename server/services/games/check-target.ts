import { recordAudit } from "../audit/record-audit";
import { refuseStale, type Seen } from "../refuse-stale";
import { queueRun, type StartedRuns } from "../runs/start-run";
import { inScope, type Scope } from "../scope";
import { findOrAddGame } from "./create-game";
import { lockGame } from "./find-games";
import type { GameSettings } from "./game-settings";
import { changeGame } from "./update-game";

/** Starts a run of a target. A known target keeps its game, and every setting that is not given. */
export function checkTarget(
  scope: Scope,
  target: string,
  settings: GameSettings = {},
  projectIfNew?: string,
  seen?: Seen,
): Promise<StartedRuns> {
  return inScope(scope, async (tx) => {
    const projectId = settings.projectId ?? projectIfNew;
    const { game, added } = await findOrAddGame(scope, tx, target, { ...settings, projectId });
    const locked = await lockGame(tx, game.id);
    if (!added) refuseStale(locked, seen, settings);
    const current = added ? game : await changeGame(scope, tx, locked, settings);
    await recordAudit(scope, tx, "run.started", current);
    return queueRun(scope, tx, current);
  });
}
