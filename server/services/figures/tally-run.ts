import { and, eq, isNull, lt, or, sql } from "drizzle-orm";
import { passes } from "@/core/alerts/track";
import { type Counts, countsOf, SPANS, type Span } from "@/core/figures";
import { DAY, iso, startOf } from "@/core/time";
import type { Transaction } from "@/db/client";
import { runFigures } from "@/db/schema/monitoring";
import { type Run, runs } from "@/db/schema/runs";
import type { JudgedRun } from "../monitors/take-verdict";

/** Only the last day is shown by the hour. */
const HOURS_KEPT_MS = 2 * DAY;

const SUMMED = sql`(
  select coalesce(jsonb_object_agg(key, total), '{}') from (
    select key, sum(value::int) as total
    from (select * from jsonb_each_text(run_figures.counts) union all select * from jsonb_each_text(excluded.counts)) parts
    group by key
  ) sums)`;

/** Adds a run to the roll-ups. A confirming run counts only as a flake of the run that it failed to confirm. */
export async function tallyRun(tx: Transaction, run: JudgedRun): Promise<void> {
  if (!run.confirmsRunId) return add(tx, run, countsOf(run), 0);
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
  tx: Transaction,
  { gameId, device, condition, createdAt }: Run,
  counts: Counts,
  flakes: number,
): Promise<void> {
  // Load times and uptime are those of a plain visit.
  if (condition) return;
  const time = Date.parse(createdAt);
  const rows = (Object.keys(SPANS) as Span[]).flatMap((span) =>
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
      set: { counts: SUMMED, flakes: sql`run_figures.flakes + excluded.flakes` },
    });
  const old = and(eq(runFigures.span, "hour"), lt(runFigures.at, iso(time - HOURS_KEPT_MS)));
  await tx
    .delete(runFigures)
    .where(or(and(eq(runFigures.gameId, gameId), old), and(isNull(runFigures.gameId), old)));
}
