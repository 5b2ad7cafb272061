import { count, eq } from "drizzle-orm";
import { games, projects } from "@/db/schema/catalogue";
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
