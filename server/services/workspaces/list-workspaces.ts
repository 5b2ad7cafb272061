import { eq } from "drizzle-orm";
import type { Role } from "@/core/workspace/roles";
import { memberships, workspaces } from "@/db/schema/accounts";
import { withUser } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";

export interface WorkspaceView {
  id: string;
  slug: string;
  name: string;
  role: Role;
  /** Null for all. */
  projectIds: string[] | null;
}

/** The workspaces that a user belongs to, oldest first. */
export function listWorkspaces({ db }: Platform, userId: string): Promise<WorkspaceView[]> {
  return withUser(db, userId, (tx) =>
    tx
      .select({
        id: workspaces.id,
        slug: workspaces.slug,
        name: workspaces.name,
        role: memberships.role,
        projectIds: memberships.projectIds,
      })
      .from(workspaces)
      .innerJoin(memberships, eq(memberships.workspaceId, workspaces.id))
      .orderBy(workspaces.createdAt),
  );
}
