import { inArray } from "drizzle-orm";
import type { Role } from "@/core/workspace/roles";
import { memberships, users } from "@/db/schema/accounts";
import { inScope, type Scope } from "../scope";

export interface MemberView {
  userId: string;
  email: string;
  role: Role;
  projectIds: string[] | null;
  joinedAt: string;
}

/** In the order in which they joined. */
export async function listMembers(scope: Scope): Promise<MemberView[]> {
  const joined = await inScope(scope, (tx) => tx.select().from(memberships).orderBy(memberships.createdAt));
  // A workspace's transaction cannot read accounts.
  const ids = joined.map(({ userId }) => userId);
  const accounts = await scope.platform.db
    .select({ id: users.id, email: users.email })
    .from(users)
    .where(inArray(users.id, ids));
  const emails = new Map(accounts.map(({ id, email }) => [id, email]));
  return joined.map(({ userId, role, projectIds, createdAt }) => ({
    userId,
    email: emails.get(userId) ?? "",
    role,
    projectIds,
    joinedAt: createdAt,
  }));
}
