import { desc, eq, sql } from "drizzle-orm";
import { LINK_DAYS } from "@/core/builds/review";
import { projects } from "@/db/schema/catalogue";
import { type UploadLink, uploadLinks } from "@/db/schema/grants";
import { newToken } from "@/server/platform/tokens";
import { recordAudit } from "../audit/record-audit";
import { findProject } from "../projects/choose-project";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";

/** The link is returned this once. */
export function createUploadLink(
  scope: Scope,
  { name, projectId }: Pick<UploadLink, "name" | "projectId">,
): Promise<{ id: string; link: string }> {
  const { token, tokenHash } = newToken();
  return inScope(scope, async (tx) => {
    const project = await findProject(tx, projectId);
    const expiresAt = sql`now() + make_interval(days => ${LINK_DAYS})`;
    const { id } = found(
      await tx.insert(uploadLinks).values({ name, projectId, tokenHash, expiresAt }).returning(),
      "link",
    );
    await recordAudit(scope, tx, "upload-link.created", { id, name }, { project: project.name });
    return { id, link: `${scope.platform.config.publicUrl}/share/upload/${token}` };
  });
}

/** Newest first. */
export function listUploadLinks(
  scope: Scope,
): Promise<{ id: string; name: string; projectName: string; expiresAt: string }[]> {
  const { id, name, expiresAt } = uploadLinks;
  return inScope(scope, (tx) =>
    tx
      .select({ id, name, expiresAt, projectName: projects.name })
      .from(uploadLinks)
      .innerJoin(projects, eq(projects.id, uploadLinks.projectId))
      .orderBy(desc(uploadLinks.createdAt)),
  );
}

export function revokeUploadLink(scope: Scope, linkId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const { name } = found(
      await tx.delete(uploadLinks).where(eq(uploadLinks.id, linkId)).returning(),
      "link",
    );
    await recordAudit(scope, tx, "upload-link.revoked", { id: linkId, name });
  });
}
