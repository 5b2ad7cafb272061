import { sql } from "drizzle-orm";
import { games, projects } from "@/db/schema/catalogue";
import { inScope, type Scope } from "../scope";

export interface Choices {
  projects: { id: string; name: string }[];
  tags: string[];
}

/** What games can be filtered, scheduled and routed by. */
export function listChoices(scope: Scope): Promise<Choices> {
  return inScope(scope, async (tx) => {
    const tags = await tx
      .selectDistinct({ tag: sql<string>`unnest(${games.tags})` })
      .from(games)
      .orderBy(sql`1`);
    return {
      projects: await tx
        .select({ id: projects.id, name: projects.name })
        .from(projects)
        .orderBy(sql`lower(${projects.name})`),
      tags: tags.map(({ tag }) => tag),
    };
  });
}
