import { eq } from "drizzle-orm";
import { projects } from "@/db/schema/catalogue";
import { found, refuseOn } from "../refusal";
import { inScope, type Scope } from "../scope";

const refuseSameName = refuseOn("projects_name", "There is already a project with that name.");

export function createProject(scope: Scope, name: string): Promise<{ id: string }> {
  return inScope(scope, async (tx) =>
    found(await tx.insert(projects).values({ name }).returning({ id: projects.id }), "project"),
  ).catch(refuseSameName);
}

export async function renameProject(scope: Scope, projectId: string, name: string): Promise<void> {
  await inScope(scope, async (tx) =>
    found(await tx.update(projects).set({ name }).where(eq(projects.id, projectId)).returning(), "project"),
  ).catch(refuseSameName);
}
