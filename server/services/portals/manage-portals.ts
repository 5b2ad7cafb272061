import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { OWN_PORTAL } from "@/core/portals/own-portal";
import { builtInPortal } from "@/core/portals/portals";
import { plainName } from "@/core/text/names";
import { plural } from "@/core/text/text";
import { parseSettings } from "@/core/yaml/parse-settings";
import { games, portals } from "@/db/schema/catalogue";
import { currentWorkspace } from "@/db/schema/columns";
import { storable } from "@/db/storable";
import { recordAudit } from "../audit/record-audit";
import { updateGames } from "../games/write-games";
import { found, Refusal } from "../refusal";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";

type StoredPortal = typeof portals.$inferSelect;

export function listPortals(scope: Scope): Promise<StoredPortal[]> {
  return inScope(scope, (tx) => tx.select().from(portals).orderBy(portals.name));
}

/** Adds a portal from its text, or replaces one. Its games are checked by the new rules from their next run. */
export async function savePortal(
  scope: Scope,
  text: string,
  portalId?: string,
  seen?: Seen,
): Promise<{ id: string }> {
  const parsed = parseSettings(text, OWN_PORTAL);
  if (parsed.fault !== undefined) throw new Refusal("BAD_REQUEST", `The portal ${parsed.fault}`);
  const values = storable({ name: parsed.settings.name, source: text, definition: parsed.settings });
  return inScope(scope, async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('portals ' || ${currentWorkspace}))`);
    const all = await tx.select().from(portals);
    const before =
      portalId &&
      found(
        all.filter(({ id }) => id === portalId),
        "portal",
      );
    if (
      builtInPortal(values.name) ||
      all.some(({ id, name }) => id !== portalId && plainName(name) === plainName(values.name))
    )
      throw new Refusal("CONFLICT", "There is already a portal with that name.");
    const id = portalId ?? randomUUID();
    await recordAudit(scope, tx, "portal.saved", { id, name: values.name });
    if (!before) {
      await tx.insert(portals).values({ id, ...values });
      return { id };
    }
    refuseStale(before, seen, { source: values.source });
    await tx.update(portals).set(values).where(eq(portals.id, before.id));
    await updateGames(tx, eq(games.portal, before.name), {
      portal: values.name,
      ownPortal: values.definition,
    });
    return { id };
  });
}

export function deletePortal(scope: Scope, portalId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const { name } = found(await tx.delete(portals).where(eq(portals.id, portalId)).returning(), "portal");
    const users = await tx.$count(games, eq(games.portal, name));
    if (users > 0)
      throw new Refusal(
        "CONFLICT",
        `This is the portal of ${plural(users, "game")}. Choose another there first.`,
      );
    await recordAudit(scope, tx, "portal.deleted", { id: portalId, name });
  });
}
