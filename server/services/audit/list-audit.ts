import { and, desc, getTableColumns, sql } from "drizzle-orm";
import { z } from "zod";
import { auditEntries } from "@/db/schema/audit";
import { olderThan, type Page, pageOf, positionOf } from "../paging";
import { inScope, type Scope } from "../scope";

const PAGE_SIZE = 50;

/** Newest first. A search for an id finds all that was done to it or by it, under any name. */
export function listAudit(
  scope: Scope,
  { search, cursor }: { search?: string; cursor?: string | null },
): Promise<Page<Omit<typeof auditEntries.$inferSelect, "words" | "subjectIds">>> {
  const { words, subjectIds, ...columns } = getTableColumns(auditEntries);
  const id = z.guid().safeParse(search?.trim()).data;
  const byWords = search ? sql`strpos(${words}, lower(${search})) > 0` : undefined;
  const matches = id ? sql`(${columns.actorId} = ${id} or ${id} = any(${subjectIds}))` : byWords;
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
