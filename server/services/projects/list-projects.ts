import { count, eq, sql } from "drizzle-orm";
import type { GameStatus } from "@/core/catalogue/game-status";
import { games, projects } from "@/db/schema/catalogue";
import { rankedGames, STATUS, STATUS_RANK } from "../games/game-status";
import { inScope, type Scope } from "../scope";

export interface ProjectView {
  id: string;
  name: string;
  gameCount: number;
}

export function listProjects(scope: Scope): Promise<ProjectView[]> {
  return inScope(scope, (tx) =>
    tx
      .select({ id: projects.id, name: projects.name, gameCount: count(games.id) })
      .from(projects)
      .leftJoin(games, eq(games.projectId, projects.id))
      .groupBy(projects.id)
      .orderBy(projects.createdAt),
  );
}

/** By name, each with how many of its games have each status. */
export function listProjectHealth(
  scope: Scope,
): Promise<(ProjectView & { counts: Partial<Record<GameStatus, number>> })[]> {
  return inScope(scope, async (tx) => {
    const rows = await tx
      .select({ projectId: games.projectId, status: STATUS, count: count() })
      .from(games)
      .innerJoin(rankedGames(tx, undefined, Date.now()), sql`ranked.game_id = ${games.id}`)
      .groupBy(games.projectId, STATUS_RANK);
    const all = await tx.select({ id: projects.id, name: projects.name }).from(projects);
    const { compare } = new Intl.Collator("en", { numeric: true });
    return all
      .sort((a, b) => compare(a.name, b.name))
      .map((project) => {
        const own = rows.filter(({ projectId }) => projectId === project.id);
        const counts = Object.fromEntries(own.map((row) => [row.status, row.count]));
        return { ...project, counts, gameCount: own.reduce((sum, row) => sum + row.count, 0) };
      });
  });
}
