import { and, eq, isNull, lt, or, sql } from "drizzle-orm";
import { passes } from "@/core/alerts/track";
import { type Counts, countsOf, SPANS, type Span } from "@/core/catalogue/figures";
import { iso, startOf } from "@/core/values/time";
import { groupFigures, runFigures } from "@/db/schema/monitoring";
import { isMain, type Run, runs } from "@/db/schema/runs";
import type { LockedTransaction } from "../monitors/lock-monitor";
import type { JudgedRun } from "../monitors/take-verdict";
import { type GroupedGame, groupsOf, KEPT_MS } from "./group-figures";
import { summedWith } from "./sum-counts";

const SPAN_NAMES = Object.keys(SPANS) as Span[];

/** Adds a run to the roll-ups. A confirming run counts only as a flake of the run that it failed to confirm. */
export async function tallyRun(tx: LockedTransaction, run: JudgedRun, game: GroupedGame): Promise<void> {
  if (!run.confirmsRunId) {
    await add(tx, run, countsOf(run), 0);
    return addToGroups(tx, run, game);
  }
  const doubted = eq(runs.id, run.confirmsRunId);
  const [first] = await tx
    .select({ verdict: runs.verdict, flaky: runs.flaky, createdAt: runs.createdAt })
    .from(runs)
    .where(doubted);
  if (!first?.verdict || first.flaky || !passes(first.verdict, run.verdict)) return;
  await tx.update(runs).set({ flaky: true }).where(doubted);
  await add(tx, { ...run, createdAt: first.createdAt }, {}, 1);
}

async function add(
  tx: LockedTransaction,
  { gameId, device, condition, furtherTemplateId, createdAt }: Run,
  counts: Counts,
  flakes: number,
): Promise<void> {
  // Load times and uptime are those of a plain visit by the main template.
  if (condition || furtherTemplateId) return;
  const time = Date.parse(createdAt);
  const rows = SPAN_NAMES.flatMap((span) =>
    [gameId, null].map((id) => ({
      gameId: id,
      device,
      span,
      at: iso(startOf(SPANS[span], time)),
      counts,
      flakes,
    })),
  );
  await tx
    .insert(runFigures)
    .values(rows)
    .onConflictDoUpdate({
      target: [runFigures.workspaceId, runFigures.gameId, runFigures.span, runFigures.at, runFigures.device],
      set: { counts: summedWith(runFigures.counts), flakes: sql`run_figures.flakes + excluded.flakes` },
    });
  const old = and(eq(runFigures.span, "hour"), lt(runFigures.at, iso(time - KEPT_MS.hour)));
  await tx
    .delete(runFigures)
    .where(or(and(eq(runFigures.gameId, gameId), old), and(isNull(runFigures.gameId), old)));
}

async function addToGroups(tx: LockedTransaction, run: JudgedRun, game: GroupedGame): Promise<void> {
  if (!isMain(run)) return;
  const time = Date.parse(run.createdAt);
  const tally = { device: run.device, counts: countsOf(run) };
  const rows = SPAN_NAMES.flatMap((span) =>
    groupsOf(game).map((group) => ({ ...group, ...tally, span, at: iso(startOf(SPANS[span], time)) })),
  );
  const { workspaceId, projectId, tag, span, at, device, counts } = groupFigures;
  await tx
    .insert(groupFigures)
    .values(rows)
    .onConflictDoUpdate({
      target: [workspaceId, projectId, tag, span, at, device],
      set: { counts: summedWith(counts) },
    });
  await tx
    .delete(groupFigures)
    .where(or(...SPAN_NAMES.map((name) => and(eq(span, name), lt(at, iso(time - KEPT_MS[name]))))));
}
