import { and, eq, isNull, lte, not, sql } from "drizzle-orm";
import { HOUR, iso, MINUTE } from "@/core/values/time";
import { incidentGames, incidents } from "@/db/schema/alerts";
import { plannedChecks } from "@/db/schema/monitoring";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { sameCheck } from "../monitors/same-check";
import { isInForce, isPlanned } from "../schedules/is-watched";
import { leaveIncident } from "./close-incident";
import { addParts, openIncident } from "./join-incident";
import { endMuting, mutes } from "./muting";

const CAUSE = {
  key: "stale",
  label: "Checks are not ending on time. The queue may be too long for the browsers.",
};
/** After its own downtime every game is stale, and Playproof gets this long to catch up before it says so. */
const CATCH_UP_MS = 30 * MINUTE;
/** A queue that is only just too long would otherwise open and close incidents all day. */
const QUIET_MS = HOUR;

/** Keeps all of a workspace's stale games in one incident. */
export async function followStaleness(
  tx: LockedTransaction,
  now: number,
  resumedAt: string | null,
): Promise<void> {
  const [last] = await tx
    .select()
    .from(incidents)
    .where(eq(incidents.causeKey, CAUSE.key))
    .orderBy(sql`${incidents.closedAt} desc nulls first`)
    .limit(1);
  const open = last?.closedAt ? undefined : last;
  const isLate = lte(plannedChecks.staleAt, iso(now));
  await endMuting(tx, ["stale"], not(isPlanned(incidentGames, isLate)));
  if (open) {
    const own = eq(incidentGames.incidentId, open.id);
    await leaveIncident(tx, and(own, not(isPlanned(incidentGames, isLate))), "recovered", now);
    await leaveIncident(
      tx,
      and(own, not(isPlanned(incidentGames, sql`${isLate} and due_at is not null`))),
      "dropped",
      now,
    );
  }
  if (resumedAt && now < Date.parse(resumedAt) + CATCH_UP_MS) return;
  if (last?.closedAt && last.outcome !== "false-alarm" && now < Date.parse(last.closedAt) + QUIET_MS) return;

  const isIn =
    open &&
    and(
      eq(incidentGames.incidentId, open.id),
      sameCheck(incidentGames, plannedChecks),
      isNull(incidentGames.leftAt),
    );
  const late = await tx
    .selectDistinct({ gameId: plannedChecks.gameId, device: plannedChecks.device })
    .from(plannedChecks)
    .where(
      and(
        isLate,
        await isInForce(tx, now),
        sql`not exists (select from ${incidentGames} where ${mutes(plannedChecks, "stale", CAUSE.key, now)})`,
        isIn && sql`not exists (select from ${incidentGames} where ${isIn})`,
      ),
    );
  if (late.length === 0) return;
  const parts = late.map((check) => ({
    ...check,
    condition: null,
    furtherTemplateId: null,
    runId: null,
    pictureKey: null,
    reason: CAUSE.label,
  }));
  await addParts(tx, open ?? (await openIncident(tx, "stale", CAUSE, now)), parts, now);
}
