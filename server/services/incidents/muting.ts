import { and, eq, gt, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import type { IncidentKind } from "@/core/alerts/incident";
import { iso } from "@/core/values/time";
import { incidentGames, incidents } from "@/db/schema/alerts";
import type { LockedTransaction } from "../monitors/lock-monitor";
import { type CheckKey, sameCheck } from "../monitors/same-check";

/** A condition on `incident_games`. */
export function isMuting(now: number): SQL {
  return gt(incidentGames.mutedUntil, iso(now));
}

function ofKinds(kinds: IncidentKind[], causeKey?: string): SQL {
  const alike = and(inArray(incidents.kind, kinds), causeKey ? eq(incidents.causeKey, causeKey) : undefined);
  return sql`exists (select from ${incidents} where ${incidents.id} = ${incidentGames.incidentId} and ${alike})`;
}

/** A condition on `incident_games`: it is a false alarm's part that mutes this cause for this check. */
export function mutes(check: CheckKey, kind: IncidentKind, causeKey: string, now: number): SQL | undefined {
  return and(sameCheck(incidentGames, check), isMuting(now), ofKinds([kind], causeKey));
}

/** For checks that have passed. `which` is a condition on `incident_games`. */
export async function endMuting(tx: LockedTransaction, kinds: IncidentKind[], which: SQL): Promise<void> {
  await tx
    .update(incidentGames)
    .set({ mutedUntil: null })
    .where(and(which, isNotNull(incidentGames.mutedUntil), ofKinds(kinds)));
}
