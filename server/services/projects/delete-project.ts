import { eq } from "drizzle-orm";
import { projects } from "@/db/schema/catalogue";
import { recordAudit } from "../audit/record-audit";
import { found, Refusal, refuseOn } from "../refusal";
import { inScope, type Scope } from "../scope";

export async function deleteProject(scope: Scope, projectId: string): Promise<void> {
  await inScope(scope, async (tx) => {
    const all = await tx.select({ id: projects.id }).from(projects).orderBy(projects.id).for("update");
    const { name } = found(
      await tx.delete(projects).where(eq(projects.id, projectId)).returning(),
      "project",
    );
    if (all.length === 1) throw new Refusal("CONFLICT", "A workspace needs at least one project.");
    await recordAudit(scope, tx, "project.deleted", { id: projectId, name });
  })
    .catch(refuseOn("games_project", "This project still has games. Move or delete them first."))
    .catch(refuseOn("templates_project", "This project still has templates. Delete them first."));
}
