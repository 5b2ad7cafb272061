import { and, desc, eq, inArray, lt } from "drizzle-orm";
import { diffLines } from "@/core/text/text-diff";
import { patches, patchVersions } from "@/db/schema/healing";
import { type TemplateVersion, templateVersions } from "@/db/schema/templates";
import { summaryOf } from "../patches/set-status";
import { inScope, type Scope } from "../scope";
import { findTemplate } from "./find-template";

interface VersionView extends Omit<TemplateVersion, "workspaceId" | "templateId"> {
  /** From the version before. */
  diff: string[];
  /** The patches that went in or came out with it. */
  patches: { id: string; action: "applied" | "reverted"; summary: string }[];
}

/** Newest first. The cursor is a version's number. */
export async function listVersions(
  scope: Scope,
  templateId: string,
  { limit, cursor }: { limit: number; cursor?: string | null },
): Promise<{ items: VersionView[]; nextCursor: string | null }> {
  const { rows, changes } = await inScope(scope, async (tx) => {
    await findTemplate(tx, templateId);
    const earlier = cursor ? lt(templateVersions.version, Number(cursor)) : undefined;
    const rows = await tx
      .select()
      .from(templateVersions)
      .where(and(eq(templateVersions.templateId, templateId), earlier))
      .orderBy(desc(templateVersions.version))
      .limit(limit + 1);
    const numbers = rows.map(({ version }) => version);
    const changes = await tx
      .select({
        id: patches.id,
        patch: patches.patch,
        action: patchVersions.action,
        in: patchVersions.version,
      })
      .from(patchVersions)
      .innerJoin(patches, eq(patches.id, patchVersions.patchId))
      .where(and(eq(patches.templateId, templateId), inArray(patchVersions.version, numbers)));
    return { rows, changes };
  });
  const items = rows.slice(0, limit).map(({ workspaceId: _, templateId: _id, ...version }, index) => ({
    ...version,
    diff: diffLines(rows[index + 1]?.source ?? "", version.source),
    patches: changes
      .filter((change) => change.in === version.version)
      .map((change) => ({ id: change.id, action: change.action, summary: summaryOf(change) })),
  }));
  return { items, nextCursor: rows.length > limit ? String(items.at(-1)?.version) : null };
}
