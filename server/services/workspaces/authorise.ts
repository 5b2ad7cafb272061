import { eq } from "drizzle-orm";
import { isAtLeast, type Role } from "@/core/workspace/roles";
import { users } from "@/db/schema/accounts";
import type { Platform } from "@/server/platform/platform";
import { found, Refusal } from "../refusal";
import type { Scope } from "../scope";
import { listWorkspaces } from "./list-workspaces";

/** The one gate for procedures, sockets and evidence. `workspace` is a slug or an id. */
export async function authorise(platform: Platform, userId: string, workspace: string): Promise<Scope> {
  const joined = await listWorkspaces(platform, userId);
  const named = joined.filter(({ id, slug }) => id === workspace || slug === workspace);
  const { id, role, projectIds } = found(named, "workspace");
  const user = found(
    await platform.db.select({ email: users.email }).from(users).where(eq(users.id, userId)),
    "user",
  );
  return { platform, workspaceId: id, actor: { name: user.email, role, userId, projectIds } };
}

export function requireRole({ actor }: Scope, needed: Role): void {
  if (actor && isAtLeast(actor.role, needed)) return;
  throw new Refusal("FORBIDDEN", `This needs the ${needed} role or a higher one.`);
}

/** For what is the whole workspace's, such as its templates, schedules and people. */
export function requireAllProjects({ actor }: Scope): void {
  if (actor?.projectIds)
    throw new Refusal("FORBIDDEN", "This is not open to someone who is limited to projects.");
}
