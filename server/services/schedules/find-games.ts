import { eq } from "drizzle-orm";
import { games } from "@/db/schema/catalogue";
import { schedules } from "@/db/schema/monitoring";
import { gamesMatching } from "../games/game-filter";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";
import { coveredBy } from "./covered-games";

const MATCHES = 8;

/** Names for choosing a schedule's games: all that it covers, or else the first that a search finds. */
export function findGames(
  scope: Scope,
  { search, scheduleId }: { search?: string; scheduleId?: string },
): Promise<{ id: string; name: string }[]> {
  return inScope(scope, async (tx) => {
    const names = tx.select({ id: games.id, name: games.name }).from(games).orderBy(games.name).$dynamic();
    if (!scheduleId) return names.where(gamesMatching({ search })).limit(MATCHES);
    const { covers } = found(
      await tx.select().from(schedules).where(eq(schedules.id, scheduleId)),
      "schedule",
    );
    return names.where(coveredBy(covers));
  });
}
