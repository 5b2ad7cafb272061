import { eq } from "drizzle-orm";
import { conditionsOfGame, plainDeviceOf, plays } from "@/core/checks/check-plan";
import type { Verdict } from "@/core/evidence/report";
import type { Transaction } from "@/db/client";
import type { Game } from "@/db/schema/catalogue";
import { gameStates } from "@/db/schema/monitoring";
import { runs } from "@/db/schema/runs";
import { sameCheck } from "../monitors/same-check";
import type { JudgedRun } from "../monitors/take-verdict";

/** A run's verdict without the faults that every player meets, and whether a failure may open an incident. */
export async function ownVerdict(
  tx: Transaction,
  run: JudgedRun,
  game: Game,
): Promise<{ verdict: Verdict; counts: boolean }> {
  if (!run.condition) return { verdict: run.verdict, counts: true };
  const [plain] = await tx
    .select({ verdict: gameStates.verdict, codes: runs.findingCodes })
    .from(gameStates)
    .innerJoin(runs, eq(runs.id, gameStates.runId))
    .where(sameCheck(gameStates, { gameId: game.id, device: plainDeviceOf(game, run) }));
  const addsNothing =
    run.verdict === "degraded" &&
    plain?.verdict === "degraded" &&
    run.findingCodes.every((code) => plain.codes.includes(code));
  return {
    verdict: addsNothing ? "playable" : run.verdict,
    counts: plays(plain?.verdict) && conditionsOfGame(game).includes(run.condition),
  };
}
