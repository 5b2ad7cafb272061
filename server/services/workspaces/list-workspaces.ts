import { workspaces } from "@/db/schema/accounts";
import { withUser } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";

export interface WorkspaceView {
  id: string;
  slug: string;
  name: string;
}

/** The workspaces that a user belongs to, oldest first. */
export function listWorkspaces({ db }: Platform, userId: string): Promise<WorkspaceView[]> {
  return withUser(db, userId, (tx) =>
    tx
      .select({ id: workspaces.id, slug: workspaces.slug, name: workspaces.name })
      .from(workspaces)
      .orderBy(workspaces.createdAt),
  );
}
