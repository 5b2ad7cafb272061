import { and, eq } from "drizzle-orm";
import { causeOf, isOfSteps } from "@/core/alerts/cause";
import type { Verdict } from "@/core/evidence/report";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { gameStates } from "@/db/schema/monitoring";
import { runs } from "@/db/schema/runs";
import { isWanted } from "../conditions/is-wanted";
import { sameCheck } from "../monitors/same-check";
import type { JudgedRun } from "../monitors/take-verdict";

/** Whether a further template's failure may open an incident. A host that is down is one incident, and not one for each template. */
export async function furtherVerdict(
  tx: Transaction,
  run: JudgedRun,
): Promise<{ verdict: Verdict; counts: boolean }> {
  const { gameId, device, target, verdict } = run;
  const [chosen] = await tx
    .select({ main: gameStates.tracks })
    .from(runs)
    .innerJoin(games, eq(games.id, runs.gameId))
    .leftJoin(gameStates, sameCheck(gameStates, { gameId, device }))
    .where(and(eq(runs.id, run.id), isWanted(runs)));
  if (!chosen || verdict === "playable") return { verdict, counts: Boolean(chosen) };
  const finding = run.report?.findings[0];
  const isSameCause = chosen.main?.[verdict]?.cause === causeOf({ gameId, target, verdict, finding }).key;
  // Two templates that each fail at a step have failed at different steps.
  return { verdict, counts: !isSameCause || isOfSteps(finding?.code) };
}
