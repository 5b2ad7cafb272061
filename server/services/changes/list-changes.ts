import { and, desc, eq, sql } from "drizzle-orm";
import type { ChangeStatus } from "@/core/changes/changes";
import type { Comparison } from "@/core/evidence/report";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { type Change, changes } from "@/db/schema/changes";
import { runs } from "@/db/schema/runs";
import { attemptKey, evidenceUrl } from "../evidence/locations";
import { type GameFilter, gamesMatching, isAmong } from "../games/game-filter";
import { olderThan, type Page, pageOf, positionOf } from "../paging";
import { inScope, type Scope } from "../scope";

const PAGE_SIZE = 25;

export interface ChangeView extends Omit<Change, "workspaceId" | "footprint" | "depth"> {
  gameName: string;
  /** Null once retention has taken the run's pictures. */
  beforeUrl: string | null;
  afterUrl: string | null;
}

export interface ChangeFilter extends GameFilter {
  status?: ChangeStatus;
  cursor?: string | null;
  limit?: number;
}

/** Newest first. */
export function listChanges(
  scope: Scope,
  { status = "pending", cursor, limit = PAGE_SIZE, ...filter }: ChangeFilter,
): Promise<Page<ChangeView>> {
  return inScope(scope, async (tx) => {
    const rows = await tx
      .select({ change: changes, gameName: games.name, position: positionOf(changes) })
      .from(changes)
      .innerJoin(games, eq(games.id, changes.gameId))
      .where(and(eq(changes.status, status), gamesMatching(filter), olderThan(changes, cursor)))
      .orderBy(desc(changes.createdAt), desc(changes.id))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(
      rows.map(({ position, ...row }) => ({ row, position })),
      limit,
    );
    const shown = await picturesOf(
      tx,
      items.flatMap(({ change }) => [change.runId, change.beforeRunId ?? change.runId]),
    );
    const views = items.map(
      ({ gameName, change: { workspaceId: _, footprint: __, depth: ___, ...change } }) => {
        const after = shown.get(change.runId);
        return {
          ...change,
          gameName,
          beforeUrl: after?.pair?.before ?? shown.get(change.beforeRunId)?.thumbnail ?? null,
          afterUrl: after?.pair?.after ?? after?.thumbnail ?? null,
        };
      },
    );
    return { items: views, nextCursor };
  });
}

interface Pictures {
  thumbnail: string | null;
  /** The moment that differs most from the baseline's. */
  pair?: { before: string; after: string };
}

async function picturesOf(tx: Transaction, runIds: string[]): Promise<Map<string | null, Pictures>> {
  const { workspaceId, id, attempt, thumbnail } = runs;
  const compared = sql<Comparison["pictures"] | null>`${runs.report} #> '{comparison,pictures}'`;
  const rows = await tx
    .select({ workspaceId, id, attempt, thumbnail, compared })
    .from(runs)
    .where(isAmong(id, runIds));
  return new Map(
    rows.map((run) => {
      const urlOf = (path: string): string => evidenceUrl(`${attemptKey(run)}/${path}`);
      const most = run.compared?.toSorted((a, b) => b.changedShare - a.changedShare)[0];
      const pair = most && { before: urlOf(most.before), after: urlOf(most.after) };
      return [run.id, { thumbnail: run.thumbnail && urlOf(run.thumbnail), pair }];
    }),
  );
}
