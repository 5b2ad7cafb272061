import { count, sql } from "drizzle-orm";
import type { Coverage } from "@/core/schedule/coverage";
import { nextRounds, type Timetable } from "@/core/schedule/timetable";
import { iso } from "@/core/time";
import { games } from "@/db/schema/catalogue";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";
import { coveredBy } from "./covered-games";

export interface Preview {
  /** When the next rounds begin. */
  rounds: string[];
  games: number;
  /** One for each device of each game. */
  checksPerRound: number;
}

export async function previewSchedule(
  scope: Scope,
  draft: Timetable & { covers: Coverage },
  now = Date.now(),
): Promise<Preview> {
  const counts = await inScope(scope, (tx) =>
    tx
      .select({ games: count(), checksPerRound: sql<number>`coalesce(sum(cardinality(devices)), 0)::int` })
      .from(games)
      .where(coveredBy(draft.covers)),
  );
  return { ...found(counts, "workspace"), rounds: nextRounds(draft, now, 5).map(iso) };
}
