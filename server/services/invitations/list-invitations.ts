import { desc, gt, sql } from "drizzle-orm";
import { type Invitation, invitations } from "@/db/schema/grants";
import { inScope, type Scope } from "../scope";

/** Those that can still be accepted. */
export function listInvitations(
  scope: Scope,
): Promise<Pick<Invitation, "id" | "email" | "role" | "expiresAt">[]> {
  const { id, email, role, expiresAt } = invitations;
  return inScope(scope, (tx) =>
    tx
      .select({ id, email, role, expiresAt })
      .from(invitations)
      .where(gt(expiresAt, sql`now()`))
      .orderBy(desc(invitations.createdAt)),
  );
}
