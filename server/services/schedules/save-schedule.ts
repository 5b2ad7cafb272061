import { isDeepStrictEqual } from "node:util";
import { eq, inArray } from "drizzle-orm";
import type { Coverage } from "@/core/schedule/coverage";
import { graceMinutesOf, nextDue } from "@/core/schedule/timetable";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { type Schedule, schedules } from "@/db/schema/monitoring";
import { recordAudit } from "../audit/record-audit";
import { inLockedScope, startWatching } from "../monitors/lock-monitor";
import { chooseProject } from "../projects/choose-project";
import { found, Refusal, refuseOn } from "../refusal";
import { refuseStale, type Seen } from "../refuse-stale";
import type { Scope } from "../scope";
import { planChecks } from "./plan-checks";

const MAX_SCHEDULES = 50;
const TIMING = ["cadence", "timeZone", "windows", "probeMinutes", "paused"] as const;
const SETTINGS = ["name", "covers", "depth", "budgetSeconds", ...TIMING] as const;

export type ScheduleSettings = Pick<Schedule, (typeof SETTINGS)[number]>;

const refuseTakenName = refuseOn("schedules_name", "There is already a schedule with that name.");

export function createSchedule(
  scope: Scope,
  settings: ScheduleSettings,
  now = Date.now(),
): Promise<{ scheduleId: string }> {
  return inLockedScope(scope, async (tx) => {
    await startWatching(tx);
    await checkCoverage(tx, settings.covers);
    if ((await tx.$count(schedules)) >= MAX_SCHEDULES) {
      throw new Refusal("CONFLICT", `A workspace can have at most ${MAX_SCHEDULES} schedules.`);
    }
    const values = { ...settings, graceMinutes: graceMinutesOf(settings.cadence) };
    const schedule = found(await tx.insert(schedules).values(values).returning(), "schedule");
    checkItRuns(schedule, now);
    await planChecks(tx, schedule, now);
    await recordAudit(scope, tx, "schedule.created", schedule);
    return { scheduleId: schedule.id };
  }).catch(refuseTakenName);
}

/** What is not given stays as it is. */
export function updateSchedule(
  scope: Scope,
  scheduleId: string,
  changes: Partial<ScheduleSettings>,
  now = Date.now(),
  seen?: Seen,
): Promise<void> {
  return inLockedScope(scope, async (tx) => {
    await startWatching(tx);
    const chosen = eq(schedules.id, scheduleId);
    const before = found(await tx.select().from(schedules).where(chosen), "schedule");
    refuseStale(before, seen, changes);
    if (changes.covers) await checkCoverage(tx, changes.covers, before.covers);
    const values = { ...changes, graceMinutes: graceMinutesOf(changes.cadence ?? before.cadence) };
    const after = found(await tx.update(schedules).set(values).where(chosen).returning(), "schedule");
    checkItRuns(after, now);
    const changed = SETTINGS.filter((key) => !isDeepStrictEqual(before[key], after[key]));
    await planChecks(
      tx,
      after,
      now,
      TIMING.some((key) => changed.includes(key)),
    );
    const action = changed.join() === "paused" ? (after.paused ? "paused" : "resumed") : "changed";
    await recordAudit(scope, tx, `schedule.${action}`, after, { changed });
  }).catch(refuseTakenName);
}

function checkItRuns(schedule: Schedule, now: number): void {
  if (nextDue(schedule, 0, now) !== null) return;
  throw new Refusal(
    "BAD_REQUEST",
    "The maintenance windows leave no time for checks. Shorten one, or pause the schedule.",
  );
}

async function checkCoverage(tx: Transaction, covers: Coverage, before?: Coverage): Promise<void> {
  if (covers.by === "project") await chooseProject(tx, covers.projectId);
  if (covers.by !== "games") return;
  // A list may still name games that were deleted since, and that must not stand in the way of an edit.
  const kept = new Set(before?.by === "games" ? before.gameIds : []);
  const added = [...new Set(covers.gameIds)].filter((id) => !kept.has(id));
  if ((await tx.$count(games, inArray(games.id, added))) < added.length) {
    throw new Refusal("NOT_FOUND", "One of those games does not exist.");
  }
}
