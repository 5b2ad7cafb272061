import { and, desc, getTableColumns, sql } from "drizzle-orm";
import { auditEntries } from "@/db/schema/audit";
import { olderThan, type Page, pageOf, positionOf } from "../paging";
import { inScope, type Scope } from "../scope";

const PAGE_SIZE = 50;

/** Newest first. */
export function listAudit(
  scope: Scope,
  { search, cursor }: { search?: string; cursor?: string | null },
): Promise<Page<Omit<typeof auditEntries.$inferSelect, "words">>> {
  const { words, ...columns } = getTableColumns(auditEntries);
  const matches = search ? sql`strpos(${words}, lower(${search})) > 0` : undefined;
  return inScope(scope, async (tx) => {
    const newestFirst = [desc(columns.createdAt), desc(columns.id)];
    // Ids alone, so that the index can pass over entries without reading them.
    const chosen = tx
      .select({ id: columns.id })
      .from(auditEntries)
      .where(and(matches, olderThan(auditEntries, cursor)))
      .orderBy(...newestFirst)
      .limit(PAGE_SIZE + 1);
    const rows = await tx
      .select({ row: columns, position: positionOf(auditEntries) })
      .from(auditEntries)
      .where(sql`${columns.id} = any(array${chosen})`)
      .orderBy(...newestFirst);
    return pageOf(rows, PAGE_SIZE);
  });
}
