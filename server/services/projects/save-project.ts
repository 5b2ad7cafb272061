import { eq, sql } from "drizzle-orm";
import { plainName } from "@/core/text/names";
import type { Transaction } from "@/db/client";
import { projects } from "@/db/schema/catalogue";
import { currentWorkspace } from "@/db/schema/columns";
import { recordAudit } from "../audit/record-audit";
import { found, Refusal } from "../refusal";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";
import { findProject } from "./choose-project";

/** Until the transaction ends, no other names a project. No index can tell two spellings for one. */
export async function lockProjectNames(tx: Transaction): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('projects ' || ${currentWorkspace}))`);
}

async function requireFreeName(tx: Transaction, name: string, ownId?: string): Promise<void> {
  await lockProjectNames(tx);
  const isTaken = (await tx.select().from(projects)).some(
    (project) => project.id !== ownId && plainName(project.name) === plainName(name),
  );
  if (isTaken) throw new Refusal("CONFLICT", "There is already a project with that name.");
}

export function createProject(scope: Scope, name: string): Promise<{ id: string }> {
  return inScope(scope, async (tx) => {
    await requireFreeName(tx, name);
    const project = found(await tx.insert(projects).values({ name }).returning(), "project");
    await recordAudit(scope, tx, "project.created", project);
    return { id: project.id };
  });
}

export function renameProject(scope: Scope, projectId: string, name: string, seen?: Seen): Promise<void> {
  return inScope(scope, async (tx) => {
    await lockProjectNames(tx);
    const before = await findProject(tx, projectId);
    refuseStale(before, seen, { name });
    if (name !== before.name) await requireFreeName(tx, name, projectId);
    await tx.update(projects).set({ name }).where(eq(projects.id, projectId));
    await recordAudit(scope, tx, "project.renamed", { id: projectId, name }, { from: before.name });
  });
}
