import { arrayOverlaps, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { Coverage } from "@/core/schedule/coverage";
import { games } from "@/db/schema/catalogue";

/** A condition on `games`. */
export function coveredBy(covers: Coverage): SQL {
  switch (covers.by) {
    case "all":
      return sql`true`;
    case "project":
      return eq(games.projectId, covers.projectId);
    case "tags":
      return arrayOverlaps(games.tags, covers.tags);
    case "games":
      return inArray(games.id, covers.gameIds);
  }
}
