import type { Visit } from "@/core/checks/visit";
import type { Phase } from "@/core/evidence/progress";
import type { Run } from "@/db/schema/runs";
import { credentialsFor } from "@/server/services/games/credentials";
import type { Scope } from "@/server/services/scope";

/** The visitor of a run or its replay: the run's own settings, and the game's credentials as they are now. */
export async function visitOf(
  scope: Scope,
  run: Pick<Run, "gameId" | "target" | "locale" | "network">,
): Promise<Visit> {
  return {
    ...(await credentialsFor(scope, run.gameId, run.target)),
    locale: run.locale ?? undefined,
    network: run.network ?? undefined,
  };
}

export function limitsOf(run: Run): Partial<Record<Phase, number>> {
  const ms = (seconds: number | null): number | undefined => (seconds === null ? undefined : seconds * 1000);
  return {
    load: ms(run.loadLimitSeconds),
    discovery: ms(run.discoveryLimitSeconds),
    exploration: ms(run.explorationLimitSeconds),
  };
}
