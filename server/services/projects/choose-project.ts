import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { type Project, projects } from "@/db/schema/catalogue";
import { found } from "../refusal";

/** The named project if the workspace has it, or the oldest when none is named. */
export async function findProject(tx: Transaction, projectId: string | undefined): Promise<Project> {
  const rows = await tx
    .select()
    .from(projects)
    .where(projectId ? eq(projects.id, projectId) : undefined)
    .orderBy(projects.createdAt)
    .limit(1);
  return found(rows, "project");
}

export async function chooseProject(tx: Transaction, projectId: string | undefined): Promise<string> {
  return (await findProject(tx, projectId)).id;
}
