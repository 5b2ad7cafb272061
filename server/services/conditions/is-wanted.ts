import { type Column, type SQL, sql } from "drizzle-orm";
import { conditionsOf, PORTAL_NAMES } from "@/core/portals/portals";
import { games } from "@/db/schema/catalogue";

const BY_PORTAL = sql.raw(
  PORTAL_NAMES.map((name) => `when '${name}' then '{${conditionsOf(name).join()}}'::text[]`).join(" "),
);

/** With `games` in the query: the game is still checked under this row's condition, on its device. */
export function isWanted({ device, condition }: { device: Column; condition: Column }): SQL {
  return sql`(${condition} is not null
    and (${condition} = 'touch' or ${device} = any(${games.devices}))
    and (${condition} = any(${games.conditions} || case ${games.portal} ${BY_PORTAL} end)
      or (${condition} = 'returning' and ${games.carryState})))`;
}
