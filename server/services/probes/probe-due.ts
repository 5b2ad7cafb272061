import { and, lte, not, or, sql } from "drizzle-orm";
import pLimit from "p-limit";
import { iso } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { plannedChecks, schedules } from "@/db/schema/monitoring";
import { lockMonitor } from "../monitors/lock-monitor";
import { isUnderWay, keyOf, sameCheck } from "../monitors/same-check";
import { isInForce } from "../schedules/is-watched";
import { inScope, type Scope } from "../scope";
import { type ProbedCheck, probeGame } from "./probe-game";

const PER_PASS = 100;
const AT_ONCE = 4;

/** Probes the games whose turn has come. A process that dies meanwhile costs them one turn, and loses no change. */
export async function probeDue(scope: Scope, now: number, stop?: AbortSignal): Promise<void> {
  const due = await inScope(scope, (tx) => claim(tx, now));
  await pLimit(AT_ONCE).map(due, (check) =>
    probeGame(scope, check, stop).catch((err: unknown) =>
      scope.platform.log.warn({ err, gameId: check.gameId }, "A probe failed"),
    ),
  );
}

async function claim(tx: Transaction, now: number): Promise<ProbedCheck[]> {
  const isDue = lte(plannedChecks.probeAt, iso(now));
  if ((await tx.$count(plannedChecks, isDue)) === 0) return [];
  await lockMonitor(tx);
  const due = await tx
    .select({ gameId: plannedChecks.gameId, device: plannedChecks.device })
    .from(plannedChecks)
    .where(and(isDue, await isInForce(tx, now), not(isUnderWay(plannedChecks))))
    .orderBy(plannedChecks.probeAt)
    .limit(PER_PASS);
  if (due.length === 0) return [];
  const pause = sql`(select probe_minutes * interval '1 minute' from ${schedules} where id = ${plannedChecks.scheduleId})`;
  await tx
    .update(plannedChecks)
    .set({ probeAt: sql`${iso(now)}::timestamptz + ${pause}` })
    .where(and(isDue, or(...due.map((check) => sameCheck(plannedChecks, check)))));
  return [...new Map(due.map((check) => [keyOf(check), check])).values()];
}
