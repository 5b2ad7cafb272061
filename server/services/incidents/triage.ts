import { randomUUID } from "node:crypto";
import { and, eq, inArray, isNull, not } from "drizzle-orm";
import { type Incident, incidentGames, incidentNotes, incidents } from "@/db/schema/alerts";
import { recordAudit } from "../audit/record-audit";
import { listMembers } from "../members/list-members";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { announceGames } from "./announce";
import { recheck } from "./recover";
import { type Chosen, respond } from "./respond";

const MAX_NOTES = 200;

export async function triageIncident(
  scope: Scope,
  chosen: Chosen,
  change: Partial<Pick<Incident, "owner" | "waitingOnPartner">>,
): Promise<void> {
  if (change.owner && !(await listMembers(scope)).some(({ email }) => email === change.owner))
    throw new Refusal("BAD_REQUEST", `${change.owner} is not a member of this workspace.`);
  await respond(scope, chosen, "triaged", (tx, { id }) =>
    tx.update(incidents).set(change).where(eq(incidents.id, id)),
  );
}

export function recheckIncident(scope: Scope, chosen: Chosen): Promise<void> {
  return respond(scope, chosen, "rechecked", (tx, { id }) =>
    recheck(scope, tx, eq(incidentGames.incidentId, id)),
  );
}

/** A closed incident takes notes too. */
export function addNote(scope: Scope, incidentId: string, text: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const { cause } = found(
      await tx.select().from(incidents).where(eq(incidents.id, incidentId)),
      "incident",
    );
    if ((await tx.$count(incidentNotes, eq(incidentNotes.incidentId, incidentId))) >= MAX_NOTES)
      throw new Refusal("CONFLICT", `An incident can have at most ${MAX_NOTES} notes.`);
    await tx.insert(incidentNotes).values({ incidentId, text, author: scope.actor?.name ?? "Playproof" });
    await recordAudit(scope, tx, "incident.noted", { id: incidentId, name: cause });
  });
}

/** Moves some games to an incident of their own, which its channels hear of as a new one. */
export async function splitIncident(
  scope: Scope,
  incidentId: string,
  gameIds: string[],
  now = Date.now(),
): Promise<{ incidentId: string }> {
  const id = randomUUID();
  await respond(scope, incidentId, "split", async (tx, { kind, causeKey, cause, openedAt }) => {
    if (kind === "stale")
      throw new Refusal("CONFLICT", "Overdue games share one incident, which cannot be split.");
    const failing = and(eq(incidentGames.incidentId, incidentId), isNull(incidentGames.leftAt));
    const isChosen = inArray(incidentGames.gameId, gameIds);
    const count = (which: typeof failing): Promise<number> => tx.$count(incidentGames, and(failing, which));
    if ((await count(isChosen)) === 0 || (await count(not(isChosen))) === 0)
      throw new Refusal("CONFLICT", "Choose some of the games that are still in it, and not all.");
    const split = found(
      await tx.insert(incidents).values({ id, kind, causeKey, cause, openedAt, isSplit: true }).returning(),
      "incident",
    );
    await tx.update(incidentGames).set({ incidentId: id, told: [] }).where(and(failing, isChosen));
    await announceGames(tx, split, now);
  });
  return { incidentId: id };
}
