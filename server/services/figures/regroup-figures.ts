import { sql } from "drizzle-orm";
import { iso } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { groupFigures } from "@/db/schema/monitoring";
import { lockMonitor } from "../monitors/lock-monitor";
import { type Group, type GroupedGame, groupsOf, KEPT_MS } from "./group-figures";
import { planForSums, summedWith } from "./sum-counts";

/**
 * Takes games' figures out of the groups that they leave, and into those that they join. The games must be locked
 * and still there. One that is being deleted is not in `after`.
 */
export async function regroupFigures(
  tx: Transaction,
  before: GroupedGame[],
  after: GroupedGame[],
  now = Date.now(),
): Promise<void> {
  const [was, is] = [placesOf(before), placesOf(after)];
  const moves = [
    ...[...was].filter(([key]) => !is.has(key)).map(([, place]) => ({ ...place, sign: -1 })),
    ...[...is].filter(([key]) => !was.has(key)).map(([, place]) => ({ ...place, sign: 1 })),
  ];
  if (moves.length === 0) return;
  // Verdicts hold it as they are tallied, so each is either moved here or sees the game as it will be.
  await lockMonitor(tx);
  await planForSums(tx);
  const since = sql`case span when 'hour' then ${iso(now - KEPT_MS.hour)}::timestamptz else ${iso(now - KEPT_MS.day)} end`;
  await tx.execute(sql`
    insert into group_figures (project_id, tag, span, at, device, counts)
    select "projectId", tag, span, at, device, jsonb_object_agg(key, total) from (
      select "projectId", tag, span, at, device, key, sum(sign * value::int) as total
      from jsonb_to_recordset(${JSON.stringify(moves)}::text::jsonb) moves("gameId" uuid, "projectId" uuid, tag text, sign int)
      join run_figures on game_id = "gameId" and at >= ${since}
      cross join jsonb_each_text(counts)
      group by 1, 2, 3, 4, 5, 6
    ) sums group by 1, 2, 3, 4, 5
    on conflict on constraint group_figures_key do update set counts = ${summedWith(groupFigures.counts)}`);
}

function placesOf(some: GroupedGame[]): Map<string, Group & { gameId: string }> {
  const places = some.flatMap((game) => groupsOf(game).map((group) => ({ gameId: game.id, ...group })));
  return new Map(places.map((place) => [JSON.stringify(place), place]));
}
