import { applyPatch } from "@/core/healing/apply";
import { pullBody, pullTitle } from "@/core/patches/pull-request";
import { diffLines } from "@/core/text/text-diff";
import type { RepositoryLink, StoredPatch } from "@/db/schema/healing";
import type { Pull, Repository } from "@/server/platform/github/repository";
import { fitPatch } from "../patches/fit-patch";
import { inScope, type Scope } from "../scope";
import { viewTemplate } from "../templates/read-templates";
import { currentWorkspaceRow } from "../workspaces/current-workspace";

/** Opens a patch's pull request, or finds the one that an interrupted try opened. Throws in plain words. */
export async function proposePull(
  scope: Scope,
  repository: Repository,
  link: RepositoryLink,
  stored: StoredPatch,
): Promise<Pull> {
  const branch = `playproof/patch-${stored.id}`;
  const opened = await repository.findPull(branch);
  if (opened) return opened;
  const { template, fit, workspace } = await inScope(scope, async (tx) => ({
    template: await viewTemplate(tx, stored.templateId),
    fit: stored.status === "pending" ? await fitPatch(tx, stored) : undefined,
    workspace: await currentWorkspaceRow(tx),
  }));
  if (fit?.stale) throw new Error(fit.stale);
  const patch = fit?.patch ?? stored.patch;

  // The file may have gone its own way, so the patch is made in its text, and not the template's put over it.
  const file = (await repository.readFile(link.path, link.branch))?.text;
  const before = file?.replaceAll("\r\n", "\n");
  const { source, stale } = applyPatch(before ?? template.source, patch);
  if (source === undefined) throw new Error(`The patch does not fit ${link.path}. ${stale}`);
  if (source === before) throw new Error(`${link.path} already has this change.`);
  return repository.openPull({
    branch,
    base: link.branch,
    path: link.path,
    text: file?.includes("\r\n") ? source.replaceAll("\n", "\r\n") : source,
    title: pullTitle(patch, link.path),
    body: pullBody(link.body, {
      patch,
      risk: stored.risk,
      template: template.name,
      diff: before === undefined ? (fit?.diff ?? stored.diff) : diffLines(before, source),
      url: `${scope.platform.config.publicUrl}/${workspace.slug}/patches/${stored.id}`,
    }),
  });
}
