import { and, desc, sql } from "drizzle-orm";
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
  // The screen shows `member.role-changed` as three words.
  const text = sql`concat_ws(' ', ${actor}, ${action}, translate(${action}, '.-', '  '), ${subject})`;
  const matches = search ? sql`${text} ilike ${containing(search)}` : undefined;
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
