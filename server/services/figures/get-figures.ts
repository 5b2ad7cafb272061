import { and, desc, eq, gte, isNull, type SQL, sql } from "drizzle-orm";
import {
  type Counts,
  entriesOf,
  type Figures,
  figuresOf,
  periodsOf,
  type RangeName,
  SPANS,
  type Span,
} from "@/core/figures";
import type { Device } from "@/core/report";
import { iso } from "@/core/time";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { runFigures } from "@/db/schema/monitoring";
import { type GameFilter, ofListedGames } from "../games/game-filter";
import { inScope, type Scope } from "../scope";
import { type IncidentFigures, selectIncidentFigures } from "./incident-figures";

const TOP = 8;

export interface FigureFilter extends GameFilter {
  range: RangeName;
  device?: Device;
}

export interface Period extends Figures {
  from: string;
  to: string;
}

export interface FiguresView {
  span: Span;
  total: Period;
  periods: Period[];
  findings: { code: string; runs: number }[];
  flaky: { gameId: string; name: string; flakes: number }[];
  incidents: IncidentFigures;
}

/** The dashboard's figures, from the roll-ups alone. */
export function getFigures(scope: Scope, filter: FigureFilter, now = Date.now()): Promise<FiguresView> {
  const { span, from, starts } = periodsOf(filter.range, now);
  const inRange = and(
    eq(runFigures.span, span),
    gte(runFigures.at, iso(from)),
    filter.device && eq(runFigures.device, filter.device),
  );
  return inScope(scope, async (tx) => {
    // PostgreSQL expects 100 entries in each row's counts, and would take longer to compile the sum than to make it.
    await tx.execute(sql`set local jit = off`);
    const ofGames = await ofListedGames(tx, runFigures.gameId, filter);
    const byStart = await selectCounts(tx, and(inRange, ofGames ?? isNull(runFigures.gameId)));
    const total: Counts = {};
    for (const [key, count] of [...byStart.values()].flatMap(Object.entries))
      total[key] = (total[key] ?? 0) + count;
    const period = (start: number, length: number, counts: Counts = {}): Period => ({
      from: iso(start),
      to: iso(start + length),
      ...figuresOf(counts),
    });
    return {
      span,
      total: period(from, starts.length * SPANS[span], total),
      periods: starts.map((start) => period(start, SPANS[span], byStart.get(iso(start)))),
      findings: entriesOf(total, "finding")
        .map(([code, runs]) => ({ code, runs }))
        .sort((a, b) => b.runs - a.runs || a.code.localeCompare(b.code))
        .slice(0, TOP),
      flaky: await selectFlaky(tx, and(inRange, ofGames)),
      incidents: await selectIncidentFigures(tx, filter, from),
    };
  });
}

async function selectCounts(tx: Transaction, where: SQL | undefined): Promise<Map<string, Counts>> {
  const sums = tx
    .select({
      at: runFigures.at,
      key: sql`entry.key`.as("key"),
      total: sql`sum(entry.value::int)`.as("total"),
    })
    .from(runFigures)
    .crossJoin(sql`jsonb_each_text(${runFigures.counts}) entry`)
    .where(where)
    .groupBy(runFigures.at, sql`entry.key`)
    .as("sums");
  const rows = await tx
    .select({ at: sums.at, counts: sql<Counts>`jsonb_object_agg(key, total)`.mapWith(runFigures.counts) })
    .from(sums)
    .groupBy(sums.at);
  return new Map(rows.map(({ at, counts }) => [at, counts]));
}

function selectFlaky(tx: Transaction, where: SQL | undefined): Promise<FiguresView["flaky"]> {
  const flakes = sql<number>`sum(${runFigures.flakes})::int`;
  return tx
    .select({ gameId: games.id, name: games.name, flakes })
    .from(runFigures)
    .innerJoin(games, eq(games.id, runFigures.gameId))
    .where(and(where, sql`${runFigures.flakes} > 0`))
    .groupBy(games.id)
    .orderBy(desc(flakes), games.name)
    .limit(TOP);
}
