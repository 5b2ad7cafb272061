import { and, desc, ilike, or } from "drizzle-orm";
import { auditEntries } from "@/db/schema/audit";
import { containing, olderThan, type Page, pageOf, positionOf } from "../paging";
import { inScope, type Scope } from "../scope";

const PAGE_SIZE = 50;

/** Newest first. */
export function listAudit(
  scope: Scope,
  { search, cursor }: { search?: string; cursor?: string | null },
): Promise<Page<typeof auditEntries.$inferSelect>> {
  const { actor, action, subject, createdAt, id } = auditEntries;
  const matches = search
    ? or(...[actor, action, subject].map((column) => ilike(column, containing(search))))
    : undefined;
  return inScope(scope, async (tx) => {
    const rows = await tx
      .select({ row: auditEntries, position: positionOf(auditEntries) })
      .from(auditEntries)
      .where(and(matches, olderThan(auditEntries, cursor)))
      .orderBy(desc(createdAt), desc(id))
      .limit(PAGE_SIZE + 1);
    return pageOf(rows, PAGE_SIZE);
  });
}
