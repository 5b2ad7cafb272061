import { and, desc, eq, lt } from "drizzle-orm";
import { diffLines } from "@/core/text-diff";
import { type TemplateVersion, templateVersions } from "@/db/schema/templates";
import { inScope, type Scope } from "../scope";
import { findTemplate } from "./find-template";

interface VersionView extends Omit<TemplateVersion, "workspaceId" | "templateId"> {
  /** From the version before. */
  diff: string[];
}

/** Newest first. The cursor is a version's number. */
export async function listVersions(
  scope: Scope,
  templateId: string,
  { limit, cursor }: { limit: number; cursor?: string | null },
): Promise<{ items: VersionView[]; nextCursor: string | null }> {
  const rows = await inScope(scope, async (tx) => {
    await findTemplate(tx, templateId);
    const earlier = cursor ? lt(templateVersions.version, Number(cursor)) : undefined;
    return tx
      .select()
      .from(templateVersions)
      .where(and(eq(templateVersions.templateId, templateId), earlier))
      .orderBy(desc(templateVersions.version))
      .limit(limit + 1);
  });
  const items = rows.slice(0, limit).map(({ workspaceId: _, templateId: _id, ...version }, index) => ({
    ...version,
    diff: diffLines(rows[index + 1]?.source ?? "", version.source),
  }));
  return { items, nextCursor: rows.length > limit ? String(items.at(-1)?.version) : null };
}
