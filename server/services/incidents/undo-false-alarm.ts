import { and, eq, isNull, not, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { incidentGames, incidents } from "@/db/schema/alerts";
import { recordAudit } from "../audit/record-audit";
import { inLockedScope } from "../monitors/lock-monitor";
import { sameCheck } from "../monitors/same-check";
import { found, Refusal } from "../refusal";
import type { Scope } from "../scope";
import { announceGames } from "./announce";
import { isMuting } from "./muting";

/** Ends the muting, and opens the incident again for the games that have not passed since. */
export function undoFalseAlarm(scope: Scope, incidentId: string, now = Date.now()): Promise<void> {
  return inLockedScope(scope, async (tx) => {
    const chosen = eq(incidents.id, incidentId);
    const { kind, cause } = found(await tx.select().from(incidents).where(chosen), "incident");
    const own = eq(incidentGames.incidentId, incidentId);
    const muted = and(own, isMuting(now));
    if ((await tx.$count(incidentGames, muted)) === 0)
      throw new Refusal("CONFLICT", "This incident mutes no game, so there is nothing to undo.");

    // A check is in one incident of a kind at a time.
    const other = alias(incidentGames, "other");
    const elsewhere = tx
      .select({ id: incidents.id })
      .from(other)
      .innerJoin(incidents, eq(incidents.id, other.incidentId))
      .where(and(sameCheck(other, incidentGames), isNull(other.leftAt), eq(incidents.kind, kind)));
    const back = await tx
      .update(incidentGames)
      .set({ leftAt: null, outcome: null, mutedUntil: null, told: [] })
      .where(and(muted, not(sql`exists ${elsewhere}`)))
      .returning({ gameId: incidentGames.gameId });
    await tx.update(incidentGames).set({ outcome: "moved", mutedUntil: null }).where(muted);
    await tx
      .update(incidentGames)
      .set({ outcome: "recovered" })
      .where(and(own, eq(incidentGames.outcome, "false-alarm")));

    const state = back.length > 0 ? { closedAt: null, outcome: null } : { outcome: "moved" as const };
    const incident = found(await tx.update(incidents).set(state).where(chosen).returning(), "incident");
    await announceGames(tx, incident, now);
    await recordAudit(scope, tx, "incident.false-alarm-undone", { id: incidentId, name: cause });
  });
}
