import type { Coverage } from "@/core/schedule/coverage";
import { nextRounds, type Timetable } from "@/core/schedule/timetable";
import { iso } from "@/core/values/time";
import { games } from "@/db/schema/catalogue";
import { inScope, type Scope } from "../scope";
import { coveredBy } from "./covered-games";

export interface Preview {
  /** When the next rounds begin. */
  rounds: string[];
  timeZone: string;
  games: number;
}

export async function previewSchedule(
  scope: Scope,
  draft: Timetable & { covers: Coverage },
  now = Date.now(),
): Promise<Preview> {
  const covered = await inScope(scope, (tx) => tx.$count(games, coveredBy(draft.covers)));
  return { games: covered, timeZone: draft.timeZone, rounds: nextRounds(draft, now, 5).map(iso) };
}
