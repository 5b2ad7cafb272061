import { eq } from "drizzle-orm";
import { projects } from "@/db/schema/catalogue";
import { recordAudit } from "../audit/record-audit";
import { found, refuseOn } from "../refusal";
import { inScope, type Scope } from "../scope";
import { findProject } from "./choose-project";

const refuseSameName = refuseOn("projects_name", "There is already a project with that name.");

export function createProject(scope: Scope, name: string): Promise<{ id: string }> {
  return inScope(scope, async (tx) => {
    await recordAudit(scope, tx, "project.created", name);
    return found(await tx.insert(projects).values({ name }).returning({ id: projects.id }), "project");
  }).catch(refuseSameName);
}

export function renameProject(scope: Scope, projectId: string, name: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const before = await findProject(tx, projectId);
    await tx.update(projects).set({ name }).where(eq(projects.id, projectId));
    await recordAudit(scope, tx, "project.renamed", name, { from: before.name });
  }).catch(refuseSameName);
}
