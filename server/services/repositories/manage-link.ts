import { and, eq, sql } from "drizzle-orm";
import { NEW_LINK } from "@/core/patches/pull-request";
import type { Transaction } from "@/db/client";
import { patches, type RepositoryLink, repositoryLinks } from "@/db/schema/healing";
import { describeFailure, openGitHub } from "@/server/platform/github/client";
import { Repository } from "@/server/platform/github/repository";
import { recordAudit } from "../audit/record-audit";
import { inLockedScope, startWatching } from "../monitors/lock-monitor";
import { found, Refusal } from "../refusal";
import { refuseStale, type Seen } from "../refuse-stale";
import { inScope, type Scope } from "../scope";
import { findTemplate, lockTemplate } from "../templates/find-template";

type LinkView = Pick<RepositoryLink, "apiUrl" | "repository" | "branch" | "path" | "body" | "autoMerge">;

/** What is not given stays as it is. With an empty branch, the repository's default. */
type LinkChanges = Partial<LinkView> & { token?: string };

export async function getLink(scope: Scope, templateId: string): Promise<LinkView | null> {
  const link = await findLink(scope, templateId);
  return link ? viewOf(link) : null;
}

function viewOf({ apiUrl, repository, branch, path, body, autoMerge }: LinkView): LinkView {
  return { apiUrl, repository, branch, path, body, autoMerge };
}

export async function saveLink(
  scope: Scope,
  templateId: string,
  { token, ...changes }: LinkChanges,
  seen?: Seen,
): Promise<void> {
  const { vault } = scope.platform;
  const old = await findLink(scope, templateId);
  const before = viewOf(old ?? NEW_LINK);
  refuseStale(before, seen, changes);
  const settings = { ...before, ...changes };
  if (!settings.repository) throw new Refusal("BAD_REQUEST", "Give the repository as owner/name.");
  if (!settings.path) throw new Refusal("BAD_REQUEST", "Give the file's path within the repository.");
  // A token is never sent to a server other than the one that it was entered for.
  const kept = old?.apiUrl === settings.apiUrl ? old : undefined;
  const sealedToken = token ? vault.seal(token) : kept?.sealedToken;
  if (!sealedToken) throw new Refusal("BAD_REQUEST", "Enter a token for this GitHub server.");
  const isSameRepository = kept?.repository === settings.repository;
  const isTried = kept && isSameRepository && !token && kept.branch === settings.branch;
  const branch = isTried ? kept.branch : await tryLink(scope, settings, vault.open(sealedToken));
  await inLockedScope(scope, async (tx) => {
    await startWatching(tx);
    const { name } = await lockTemplate(tx, templateId);
    // GitHub was asked outside the lock.
    const [current] = await tx
      .select()
      .from(repositoryLinks)
      .where(eq(repositoryLinks.templateId, templateId));
    refuseStale(viewOf(current ?? NEW_LINK), before);
    const values = { ...settings, branch, sealedToken };
    await tx
      .insert(repositoryLinks)
      .values({ templateId, ...values })
      .onConflictDoUpdate({ target: [repositoryLinks.workspaceId, repositoryLinks.templateId], set: values });
    await startAfresh(tx, templateId, !isSameRepository);
    const { body: _, ...noted } = settings;
    await recordAudit(scope, tx, "repository.linked", { id: templateId, name }, { ...noted, branch });
  });
}

/** Pull requests that are open stay so, and are no longer followed. */
export function removeLink(scope: Scope, templateId: string): Promise<void> {
  return inScope(scope, async (tx) => {
    const { name } = await lockTemplate(tx, templateId);
    const rows = await tx
      .delete(repositoryLinks)
      .where(eq(repositoryLinks.templateId, templateId))
      .returning();
    const { repository } = found(rows, "link");
    await startAfresh(tx, templateId, true);
    await recordAudit(scope, tx, "repository.unlinked", { id: templateId, name }, { repository });
  });
}

function findLink(scope: Scope, templateId: string): Promise<RepositoryLink | undefined> {
  return inScope(scope, async (tx) => {
    await findTemplate(tx, templateId);
    const [link] = await tx.select().from(repositoryLinks).where(eq(repositoryLinks.templateId, templateId));
    return link;
  });
}

/** Asks GitHub now, so that a mistake is not first seen when a patch is waiting. Gives the branch. */
async function tryLink({ platform }: Scope, settings: LinkView, token: string): Promise<string> {
  const repository = new Repository(openGitHub(platform.config, settings.apiUrl, token), settings.repository);
  const refuse =
    (what: string) =>
    (error: unknown): never => {
      throw new Refusal("BAD_REQUEST", `${what} cannot be read. ${describeFailure(error, token)}`);
    };
  const { defaultBranch, canPush } = await repository.describe().catch(refuse(settings.repository));
  if (!canPush) throw new Refusal("BAD_REQUEST", `That token cannot write to ${settings.repository}.`);
  const branch = settings.branch || defaultBranch;
  await repository.headOf(branch).catch(refuse(`The branch ${branch}`));
  return branch;
}

/** A pull request's number means nothing in another repository. */
async function startAfresh(tx: Transaction, templateId: string, forgetPulls: boolean): Promise<void> {
  await tx
    .update(patches)
    .set({ pullError: null, pullDueAt: null, ...(forgetPulls && { pull: null }) })
    .where(
      and(eq(patches.templateId, templateId), sql`coalesce(${patches.pull} ->> 'state', 'open') = 'open'`),
    );
}
