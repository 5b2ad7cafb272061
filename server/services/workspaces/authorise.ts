import { eq } from "drizzle-orm";
import { denialOf, type Permission } from "@/core/workspace/permissions";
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

/** Refuses a person or a key that lacks the permission. Playproof itself has them all. */
export function permit({ actor }: Scope, needed: Permission): void {
  const denial = actor && denialOf(actor, needed);
  if (denial) throw new Refusal("FORBIDDEN", denial);
}
