import { and, eq, gt, sql } from "drizzle-orm";
import { MAX_PENDING_BUILDS } from "@/core/builds/review";
import { builds } from "@/db/schema/catalogue";
import { type UploadLink, uploadLinks } from "@/db/schema/grants";
import { runs } from "@/db/schema/runs";
import { withToken } from "@/db/with-workspace";
import type { ReceivedZip } from "@/server/platform/builds/receive-zip";
import type { Platform } from "@/server/platform/platform";
import { hashToken } from "@/server/platform/tokens";
import { uploadBuild } from "../builds/upload-build";
import { checkOnce } from "../games/check-once";
import { found, Refusal } from "../refusal";
import { inScope, type Scope } from "../scope";
import { currentWorkspaceRow } from "../workspaces/current-workspace";
import { type Submission, selectSubmissions } from "./review-builds";

// All that the bearer of an upload link can do.

async function findLink({ db }: Platform, token: string): Promise<UploadLink> {
  const tokenHash = hashToken(token);
  const isValid = and(eq(uploadLinks.tokenHash, tokenHash), gt(uploadLinks.expiresAt, sql`now()`));
  const [link] = await withToken(db, tokenHash, (tx) => tx.select().from(uploadLinks).where(isValid));
  if (!link) throw new Refusal("NOT_FOUND", "This link has been revoked or has expired. Ask for a new one.");
  return link;
}

function scopeOf(platform: Platform, { workspaceId, name, projectId }: UploadLink): Scope {
  return {
    platform,
    workspaceId,
    actor: { name: `Upload link "${name}"`, role: "member", projectIds: [projectId] },
  };
}

/** Before any of the zip is read. */
export async function admitSubmission(platform: Platform, token: string): Promise<UploadLink> {
  const link = await findLink(platform, token);
  const limit = platform.limits.uploadsByLink;
  if (!(await limit.take(link.id)))
    throw new Refusal(
      "TOO_MANY_REQUESTS",
      "This link has taken 30 uploads in an hour. Try again later.",
      await limit.secondsLeft(link.id),
    );
  const isWaiting = and(eq(builds.linkId, link.id), eq(builds.review, "pending"));
  if ((await inScope(scopeOf(platform, link), (tx) => tx.$count(builds, isWaiting))) >= MAX_PENDING_BUILDS)
    throw new Refusal(
      "CONFLICT",
      `${MAX_PENDING_BUILDS} builds from this link wait for review. Send more once they have had it.`,
    );
  return link;
}

/** A new name makes a game in the link's project. The build is checked, and changes nothing until it is approved. */
export async function submitBuild(
  platform: Platform,
  link: UploadLink,
  zip: ReceivedZip,
  named: { name: string; label: string },
): Promise<void> {
  const scope = scopeOf(platform, link);
  const build = await uploadBuild(scope, zip, { ...named, existing: "use", projectId: link.projectId, link });
  await checkOnce(scope, { buildId: build.id });
}

export async function describeLink(
  platform: Platform,
  token: string,
): Promise<{ name: string; workspaceName: string; submissions: Omit<Submission, "gameId">[] }> {
  const link = await findLink(platform, token);
  return inScope(scopeOf(platform, link), async (tx) => ({
    name: link.name,
    workspaceName: (await currentWorkspaceRow(tx)).name,
    submissions: (await selectSubmissions(tx, eq(builds.linkId, link.id))).map(
      ({ gameId: _, ...shown }) => shown,
    ),
  }));
}

/** A link's token, a dot and a run's id open the report of a build that came by that link. */
export async function submittedRun(
  platform: Platform,
  token: string,
): Promise<{ workspaceId: string; runId: string }> {
  const [, own = "", runId] = /^([^.]*)\.([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/.exec(token) ?? [];
  const link = await findLink(platform, own);
  const rows = await inScope(scopeOf(platform, link), (tx) =>
    tx
      .select({ workspaceId: runs.workspaceId, runId: runs.id })
      .from(runs)
      .innerJoin(builds, and(eq(builds.id, runs.buildId), eq(builds.linkId, link.id)))
      .where(and(sql`${runs.id} = ${runId}`, eq(runs.candidate, true))),
  );
  return found(rows, "link");
}
