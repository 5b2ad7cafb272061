import { type Column, type SQL, sql } from "drizzle-orm";
import { conditionsOf } from "@/core/portals/own-portal";
import { PORTAL_NAMES } from "@/core/portals/portals";
import { games } from "@/db/schema/catalogue";
import { gameTemplates } from "@/db/schema/templates";

const BY_PORTAL = sql.raw(
  PORTAL_NAMES.map((name) => `when '${name}' then '{${conditionsOf(name).join()}}'::text[]`).join(" "),
);

/** With `games` in the query: the game is still checked under this row's condition, in its browser or with its further template, on its device. */
export function isWanted({
  device,
  condition,
  furtherTemplateId,
}: Record<"device" | "condition" | "furtherTemplateId", Column>): SQL {
  const isChosen = sql`(${furtherTemplateId} is not null and ${device} = any(${games.devices}) and exists (
    select from ${gameTemplates}
    where ${gameTemplates.gameId} = ${games.id} and ${gameTemplates.templateId} = ${furtherTemplateId} and ${gameTemplates.further}))`;
  return sql`(${isChosen} or ${condition} is not null
    and (${condition} = 'touch' or ${device} = any(${games.devices}))
    and (${condition} = any(${games.conditions} || case ${games.portal} ${BY_PORTAL} end)
      or coalesce(jsonb_exists(${games.ownPortal} -> 'conditions', ${condition}), false)
      or ${condition} = any(${games.browsers})
      or (${condition} = 'returning' and ${games.carryState})))`;
}
