import { eq, inArray } from "drizzle-orm";
import { isAtLeast, type Role } from "@/core/workspace/roles";
import type { Transaction } from "@/db/client";
import { type Project, projects } from "@/db/schema/catalogue";
import { found, Refusal } from "../refusal";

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

/** For a limit to projects. An admin could lift their own, so only lower roles take one. */
export async function requireProjects(
  tx: Transaction,
  projectIds?: string[] | null,
  role: Role = "member",
): Promise<void> {
  if (!projectIds) return;
  if (isAtLeast(role, "admin"))
    throw new Refusal("BAD_REQUEST", "Only viewers and members can be limited to projects.");
  if ((await tx.$count(projects, inArray(projects.id, projectIds))) < new Set(projectIds).size)
    throw new Refusal("NOT_FOUND", "There is no such project.");
}
