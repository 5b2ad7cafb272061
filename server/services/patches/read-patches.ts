import { and, desc, eq, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Device } from "@/core/evidence/report";
import type { Patch } from "@/core/healing/patch";
import { INBOX_STATUSES, type PatchStatus } from "@/core/patches/status";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { patchDays, patches, patchGames, type StoredPatch } from "@/db/schema/healing";
import { runs } from "@/db/schema/runs";
import { templates } from "@/db/schema/templates";
import { attemptKey, evidenceUrl } from "../evidence/locations";
import { olderThan, type Page, type PageRequest, pageOf, positionOf } from "../paging";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";
import { fitPatch } from "./fit-patch";
import { isWaiting } from "./recheck";
import { summaryOf } from "./set-status";

const LISTED_GAMES = 100;

type Shown = "id" | "createdAt" | "templateId" | "status" | "risk" | "proved" | "diff" | "history";
type Origin = "runId" | "gameId" | "device" | "baseVersion" | "proposals";
type Fate = "appliedVersion" | "automatic" | "pull" | "pullError";

export interface PatchView
  extends Pick<StoredPatch, Shown | Origin | Fate>,
    Pick<Patch, "type" | "confidence" | "reason" | "pattern" | "evidence"> {
  summary: string;
  templateName: string;
  templateDeleted: boolean;
  /** What goes before a picture's path, to make its address. */
  evidenceUrl: string;
  /** Games that proposed it, and those of them whose status waits for its review. */
  gameCount: number;
  waitingCount: number;
  /** In later runs. */
  successes: number;
  failures: number;
}

interface PatchGameView {
  gameId: string;
  name: string;
  device: Device;
  runId: string | null;
  waiting: boolean;
}

interface PatchFilter extends PageRequest {
  statuses?: PatchStatus[];
  templateId?: string;
}

/** Newest first. */
export function listPatches(scope: Scope, filter: PatchFilter): Promise<Page<PatchView>> {
  const { statuses, templateId, cursor, limit } = filter;
  const wanted = and(
    statuses && inArray(patches.status, statuses),
    templateId ? eq(patches.templateId, templateId) : undefined,
    olderThan(patches, cursor),
  );
  return inScope(scope, async (tx) => pageOf(await selectPatches(tx, wanted, limit + 1), limit));
}

export function getPatch(scope: Scope, patchId: string): Promise<PatchView & { games: PatchGameView[] }> {
  return inScope(scope, async (tx) => {
    const { row } = found(await selectPatches(tx, eq(patches.id, patchId), 1), "patch");
    const { gameId, device, runId } = patchGames;
    const proposers = await tx
      .select({ gameId, device, runId, name: games.name, waiting: sql<boolean>`${isWaiting}` })
      .from(patchGames)
      .innerJoin(games, eq(games.id, gameId))
      .where(and(eq(patchGames.patchId, patchId), isNotNull(runId)))
      .orderBy(games.name, device)
      .limit(LISTED_GAMES);
    const isPending = row.status === "pending";
    return { ...row, games: proposers.map((game) => ({ ...game, waiting: game.waiting && isPending })) };
  });
}

function gamesWhere(condition: SQL): SQL<number> {
  return sql<number>`(
    select count(distinct ${patchGames.gameId})::int from ${patchGames}
    where ${patchGames.patchId} = ${patches.id} and ${condition})`;
}

function laterRuns(column: "successes" | "failures"): SQL<number> {
  return sql<number>`(
    select coalesce(sum(${patchDays[column]}), 0)::int from ${patchDays} where ${patchDays.patchId} = ${patches.id})`;
}

async function selectPatches(
  tx: Transaction,
  where: SQL | undefined,
  limit: number,
): Promise<{ row: PatchView; position: string }[]> {
  const rows = await tx
    .select({
      stored: patches,
      position: positionOf(patches),
      templateName: sql<string>`coalesce(${templates.name}, 'A deleted template')`,
      templateDeleted: sql<boolean>`${templates.id} is null`,
      gameCount: gamesWhere(isNotNull(patchGames.runId)),
      waitingCount: gamesWhere(sql`${patches.status} = 'pending' and ${isWaiting}`),
      successes: laterRuns("successes"),
      failures: laterRuns("failures"),
    })
    .from(patches)
    .leftJoin(templates, eq(templates.id, patches.templateId))
    .where(where)
    .orderBy(desc(patches.createdAt), desc(patches.id))
    .limit(limit);
  const views = [];
  for (const { stored, position, ...counts } of rows)
    views.push({ position, row: { ...(await viewOf(tx, stored)), ...counts } });
  return views;
}

async function viewOf(
  tx: Transaction,
  stored: StoredPatch,
): Promise<
  Omit<
    PatchView,
    "templateName" | "templateDeleted" | "gameCount" | "waitingCount" | "successes" | "failures"
  >
> {
  const { workspaceId, attempt, key: _key, told: _told, pullDueAt: _due, patch: proposed, ...shown } = stored;
  // A reviewer sees what approving would do now, whatever has become of the template and its games.
  const fit = INBOX_STATUSES.includes(stored.status) ? await fitPatch(tx, stored) : undefined;
  const patch = fit?.patch ?? proposed;
  const { type, confidence, reason, pattern } = patch;
  const isPruned = (await tx.$count(runs, and(eq(runs.id, stored.runId), isNotNull(runs.prunedAt)))) > 0;
  const evidence = isPruned ? { ...patch.evidence, before: null, after: null } : patch.evidence;
  return {
    ...shown,
    ...{ type, confidence, reason, pattern, evidence },
    summary: summaryOf({ patch }),
    diff: fit?.diff ?? stored.diff,
    evidenceUrl: evidenceUrl(attemptKey({ workspaceId, attempt, id: stored.runId })),
  };
}
