import { inArray } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { incidentGames } from "@/db/schema/alerts";
import { games } from "@/db/schema/catalogue";
import { plannedChecks } from "@/db/schema/monitoring";
import { recordAudit } from "../audit/record-audit";
import { leaveIncident } from "../incidents/close-incident";
import { lockMonitor } from "../monitors/lock-monitor";
import { inScope, personOf, type Scope } from "../scope";
import { lockGames } from "./find-games";
import { updateGames } from "./write-games";

// The scheduler closes an incident that either of these leaves empty.

async function leaveIncidents(tx: Transaction, gameIds: string[]): Promise<void> {
  await leaveIncident(await lockMonitor(tx), inArray(incidentGames.gameId, gameIds), "dropped", Date.now());
}

/** No schedule checks a paused game. It can still be checked by hand. */
export function pauseGames(scope: Scope, gameIds: string[], paused: boolean): Promise<void> {
  return inScope(scope, async (tx) => {
    const chosen = await lockGames(tx, gameIds);
    await updateGames(tx, inArray(games.id, gameIds), { paused });
    if (paused) {
      await leaveIncidents(tx, gameIds);
      await tx.delete(plannedChecks).where(inArray(plannedChecks.gameId, gameIds));
    }
    await recordAudit(scope, tx, paused ? "game.paused" : "game.resumed", chosen);
  });
}

/** A person has played them. They open no incident until their files change or a check finds a new fault. */
export function verifyGames(scope: Scope, gameIds: string[], verified: boolean): Promise<void> {
  return inScope(scope, async (tx) => {
    const chosen = await lockGames(tx, gameIds);
    await updateGames(tx, inArray(games.id, gameIds), { verifiedBy: verified ? personOf(scope).name : null });
    if (verified) await leaveIncidents(tx, gameIds);
    await recordAudit(scope, tx, verified ? "game.verified" : "game.verification-ended", chosen);
  });
}
