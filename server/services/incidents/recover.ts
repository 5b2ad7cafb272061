import { and, eq, isNull, not, type SQL } from "drizzle-orm";
import { plainDeviceOf } from "@/core/checks/check-plan";
import { type Incident, incidentGames } from "@/db/schema/alerts";
import { games } from "@/db/schema/catalogue";
import { runs } from "@/db/schema/runs";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { isUnderWay, sameCheck } from "../monitors/same-check";
import { queueChecks } from "../runs/start-run";
import { isInForce, isPlanned } from "../schedules/is-watched";
import type { Scope } from "../scope";
import { closeIfEmpty, leaveIncident } from "./close-incident";
import type { Part } from "./join-incident";

/** Takes a game out of its incident. The first to recover has the others checked at once, as their cause is likely gone. */
export async function recover(
  scope: Scope,
  tx: LockedTransaction,
  incident: Incident,
  part: Part,
  now: number,
): Promise<void> {
  const own = eq(incidentGames.incidentId, incident.id);
  const isFirst = (await tx.$count(incidentGames, and(own, eq(incidentGames.outcome, "recovered")))) === 0;
  await leaveIncident(tx, and(own, sameCheck(incidentGames, part)), "recovered", now);
  await closeIfEmpty(tx, incident, now, part.pictureKey);
  // Games that cannot be checked share a kind of obstacle, not one obstacle.
  if (!isFirst || incident.kind === "inconclusive") return;
  await recheck(scope, tx, and(own, isPlanned(incidentGames, await isInForce(tx, now))));
}

/** Checks again those of some incidents' games that still fail, each as it failed. */
export async function recheck(scope: Scope, tx: LockedTransaction, which: SQL | undefined): Promise<void> {
  const others = await tx
    .select({
      game: games,
      device: incidentGames.device,
      condition: incidentGames.condition,
      furtherTemplateId: incidentGames.furtherTemplateId,
      depth: runs.depth,
    })
    .from(incidentGames)
    .innerJoin(games, eq(games.id, incidentGames.gameId))
    .leftJoin(runs, eq(runs.id, incidentGames.runId))
    .where(and(which, isNull(incidentGames.leftAt), not(isUnderWay(incidentGames))))
    .for("key share", { of: games, skipLocked: true });
  const checks = others.map(({ game, depth, ...check }) => ({
    game,
    // A quick check may not see that the fault has gone. A standard one plays a deep one's fault again.
    depth: depth && depth !== "quick" ? ("standard" as const) : undefined,
    device: plainDeviceOf(game, check),
    furtherTemplateId: check.furtherTemplateId,
    conditions: check.condition ? [check.condition] : undefined,
  }));
  await queueChecks(scope, tx, checks, "recheck");
}
