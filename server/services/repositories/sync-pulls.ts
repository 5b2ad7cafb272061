import { and, eq, gt, isNull, lte, or, sql } from "drizzle-orm";
import { oneLine } from "@/core/text/text";
import { DAY, iso, MINUTE } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { patches, type RepositoryLink, repositoryLinks, type StoredPatch } from "@/db/schema/healing";
import { storable } from "@/db/storable";
import { describeFailure, openGitHub } from "@/server/platform/github/client";
import { type Pull, Repository } from "@/server/platform/github/repository";
import { putIn } from "../patches/change-template";
import { lockPatch } from "../patches/lock-patch";
import { turnDown } from "../patches/review-patch";
import { inScope, type Scope } from "../scope";
import { proposePull } from "./propose-pull";

/** Longer than any one try. After it, another process takes over from one that died. */
const LEASE_MS = 3 * MINUTE;
const POLL_MS = MINUTE;
const RETRY_MS = 10 * MINUTE;
/** For a patch that is applied already, and whose pull request would only keep the file in step. */
const GIVE_UP_MS = 7 * DAY;
const PATCHES_A_PASS = 10;
const REFUSED = "GitHub will not merge this by itself, so merge it there. It says:";

interface Due {
  patch: StoredPatch;
  link: RepositoryLink;
}

/** Opens pull requests, and follows those that are open. It polls, since GitHub cannot reach a private installation. */
export async function syncPulls(scope: Scope, now: number, stop?: AbortSignal): Promise<void> {
  for (let count = 0; count < PATCHES_A_PASS && !stop?.aborted; count++) {
    const due = await inScope(scope, (tx) => claim(tx, now));
    if (!due) return;
    const outcome = await askGitHub(scope, due);
    await inScope(scope, (tx) => record(scope, tx, due, outcome, now));
  }
}

async function claim(tx: Transaction, now: number): Promise<Due | undefined> {
  const { status, appliedAt, pull, pullDueAt } = patches;
  const isNews = and(gt(appliedAt, repositoryLinks.createdAt), gt(appliedAt, iso(now - GIVE_UP_MS)));
  const lacksOne = and(isNull(pull), or(eq(status, "pending"), and(eq(status, "applied"), isNews)));
  const [due] = await tx
    .select({ patch: patches, link: repositoryLinks })
    .from(repositoryLinks)
    .innerJoin(patches, eq(patches.templateId, repositoryLinks.templateId))
    .where(
      and(or(lacksOne, sql`${pull} ->> 'state' = 'open'`), or(isNull(pullDueAt), lte(pullDueAt, iso(now)))),
    )
    .orderBy(sql`${pullDueAt} nulls first`, patches.createdAt)
    .limit(1)
    .for("no key update", { of: patches, skipLocked: true });
  if (!due) return undefined;
  await tx
    .update(patches)
    .set({ pullDueAt: iso(now + LEASE_MS) })
    .where(eq(patches.id, due.patch.id));
  return due;
}

async function askGitHub(scope: Scope, { patch, link }: Due): Promise<{ pull?: Pull; error?: string }> {
  const { config, vault } = scope.platform;
  let token = "";
  let pull: Pull | undefined;
  try {
    token = vault.open(link.sealedToken);
    const repository = new Repository(openGitHub(config, link.apiUrl, token), link.repository);
    pull = await (patch.pull
      ? repository.readPull(patch.pull.number)
      : proposePull(scope, repository, link, patch));
    if (pull.state !== "open") return { pull };
    if (patch.status !== "pending" && patch.status !== "applied")
      return { pull: await repository.closePull(pull.number) };
    if (patch.pullError?.startsWith(REFUSED)) return { pull, error: patch.pullError };
    // Asked for until GitHub agrees or refuses for good, and not again: a person may turn it off there.
    const isAsked = patch.pull && !patch.pullError;
    const refusal =
      link.autoMerge && patch.risk !== "high" && !isAsked && (await repository.mergeWhenReady(pull));
    return { pull, error: refusal ? `${REFUSED} ${oneLine(refusal, 200)}` : undefined };
  } catch (error) {
    return { pull, error: describeFailure(error, token) };
  }
}

async function record(
  scope: Scope,
  tx: Transaction,
  due: Due,
  { pull, error }: { pull?: Pull; error?: string },
  now: number,
): Promise<void> {
  const { apiUrl, repository, templateId } = due.link;
  const isStillLinked = and(
    eq(repositoryLinks.templateId, templateId),
    eq(repositoryLinks.apiUrl, apiUrl),
    eq(repositoryLinks.repository, repository),
  );
  if ((await tx.$count(repositoryLinks, isStillLinked)) === 0) return;
  const patch = await lockPatch(tx, due.patch.id);
  await tx
    .update(patches)
    .set({
      ...storable({ pull: pull && { number: pull.number, url: pull.url, state: pull.state } }),
      pullError: error ? storable(error) : null,
      pullDueAt: iso(now + (pull ? POLL_MS : RETRY_MS)),
    })
    .where(eq(patches.id, patch.id));
  if (patch.status !== "pending" || !pull || pull.state === "open") return;
  const name = storable(pull.mergedBy ? `${pull.mergedBy} on GitHub` : "GitHub");
  const onGitHub: Scope = { ...scope, actor: { name, role: "member" } };
  const reason = `Pull request #${pull.number} was ${pull.state}.`;
  await (pull.state === "merged" ? putIn : turnDown)(onGitHub, tx, patch, reason);
}
