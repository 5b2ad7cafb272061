import { and, desc, eq, gte, type SQL, sql } from "drizzle-orm";
import {
  addCounts,
  type Counts,
  entriesOf,
  type Figures,
  figuresOf,
  periodsOf,
  type RangeName,
  SPANS,
  type Span,
} from "@/core/catalogue/figures";
import type { Device } from "@/core/evidence/report";
import { iso } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { games } from "@/db/schema/catalogue";
import { groupFigures, runFigures } from "@/db/schema/monitoring";
import { type GameFilter, gamesMatching, ofListedGames } from "../games/game-filter";
import { inScope, type Scope } from "../scope";
import { type BrowserFigures, selectBrowserFigures } from "./browser-figures";
import { isOfGroup } from "./group-figures";
import { type IncidentFigures, selectIncidentFigures } from "./incident-figures";
import { planForSums } from "./sum-counts";

const TOP = 8;

type RollUp = typeof runFigures | typeof groupFigures;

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
  browsers: BrowserFigures[];
}

/** The dashboard's figures, from the roll-ups and the latest verdicts alone. */
export function getFigures(scope: Scope, filter: FigureFilter, now = Date.now()): Promise<FiguresView> {
  const { span, from, starts } = periodsOf(filter.range, now);
  const inRange = (table: RollUp): SQL | undefined =>
    and(eq(table.span, span), gte(table.at, iso(from)), filter.device && eq(table.device, filter.device));
  return inScope(scope, async (tx) => {
    const [table, ofGames] = await rollUpFor(scope, tx, filter);
    const select = filter.search && !filter.gameId ? selectSummed : selectRollUps;
    const byStart = new Map<string, Counts>();
    for (const { at, counts } of await select(tx, table, and(inRange(table), ofGames)))
      byStart.set(at, addCounts(byStart.get(at) ?? {}, counts));
    const total = [...byStart.values()].reduce(addCounts, {});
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
      flaky: await selectFlaky(tx, inRange(runFigures), filter),
      incidents: await selectIncidentFigures(tx, filter, from),
      browsers: filter.device === "mobile" ? [] : await selectBrowserFigures(tx, filter),
    };
  });
}

/** The fewest rows that add up to the filter's games. Only a search has to add them game by game. */
async function rollUpFor(
  scope: Scope,
  tx: Transaction,
  filter: GameFilter,
): Promise<[RollUp, SQL | undefined]> {
  const listed =
    filter.gameId || filter.search ? await ofListedGames(scope, tx, runFigures.gameId, filter) : undefined;
  return listed ? [runFigures, listed] : [groupFigures, isOfGroup(filter)];
}

type Tallies = { at: string; counts: Counts }[];

/** One for each period and device. So few are added up sooner here than by the database. */
function selectRollUps(tx: Transaction, table: RollUp, where: SQL | undefined): Promise<Tallies> {
  return tx.select({ at: table.at, counts: table.counts }).from(table).where(where);
}

/** One for each period, from those of any number of games. */
async function selectSummed(tx: Transaction, table: RollUp, where: SQL | undefined): Promise<Tallies> {
  await planForSums(tx);
  const sums = tx
    .select({
      at: table.at,
      key: sql`entry.key`.as("key"),
      total: sql`sum(entry.value::int)`.as("total"),
    })
    .from(table)
    .crossJoin(sql`jsonb_each_text(${table.counts}) entry`)
    .where(where)
    .groupBy(table.at, sql`entry.key`)
    .as("sums");
  return tx
    .select({ at: sums.at, counts: sql<Counts>`jsonb_object_agg(key, total)`.mapWith(runFigures.counts) })
    .from(sums)
    .groupBy(sums.at);
}

function selectFlaky(
  tx: Transaction,
  inRange: SQL | undefined,
  filter: GameFilter,
): Promise<FiguresView["flaky"]> {
  const flakes = sql<number>`sum(${runFigures.flakes})::int`;
  return tx
    .select({ gameId: games.id, name: games.name, flakes })
    .from(runFigures)
    .innerJoin(games, eq(games.id, runFigures.gameId))
    .where(and(inRange, gamesMatching(filter), sql`${runFigures.flakes} > 0`))
    .groupBy(games.id)
    .orderBy(desc(flakes), games.name)
    .limit(TOP);
}
