import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { projects } from "@/db/schema/catalogue";
import { found } from "../refusal";

/** The id of the named project if the workspace has it, or of the oldest when none is named. */
export async function chooseProject(tx: Transaction, projectId: string | undefined): Promise<string> {
  const rows = await tx
    .select({ id: projects.id })
    .from(projects)
    .where(projectId ? eq(projects.id, projectId) : undefined)
    .orderBy(projects.createdAt)
    .limit(1);
  return found(rows, "project").id;
}
