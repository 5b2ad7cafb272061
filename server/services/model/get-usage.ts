import { and, eq, gte, sql } from "drizzle-orm";
import { periodsOf, SPANS, type Span } from "@/core/catalogue/figures";
import type { ModelUsage } from "@/core/model/model";
import { iso } from "@/core/values/time";
import { modelCalls, modelHours } from "@/db/schema/model";
import type { FigureFilter } from "../figures/get-figures";
import { planForSums } from "../figures/sum-counts";
import { ofGamesMatching } from "../games/game-filter";
import { inScope, type Scope } from "../scope";
import { chooseModel, storedSettings } from "./choose-model";
import { type MonthSpend, selectMonth, sumsOf } from "./spend";

interface UsagePeriod extends ModelUsage {
  from: string;
  to: string;
  answered: number;
  failures: number;
}

export interface UsageView {
  span: Span;
  total: UsagePeriod;
  periods: UsagePeriod[];
  /** Of the whole workspace, whatever the filter. Null with no model. */
  month: MonthSpend | null;
}

const UNUSED = { calls: 0, inputTokens: 0, outputTokens: 0, cost: null, failures: 0 };

export function getModelUsage(scope: Scope, filter: FigureFilter, now = Date.now()): Promise<UsageView> {
  const { span, from, starts } = periodsOf(filter.range, now);
  return inScope(scope, async (tx) => {
    await planForSums(tx);
    const ofGames = ofGamesMatching(modelCalls.gameId, filter);
    const [table, time] = ofGames ? [modelCalls, modelCalls.createdAt] : [modelHours, modelHours.at];
    const start = sql`date_bin(${sql.raw(`'1 ${span}'`)}, ${time}, timestamptz 'epoch')`;
    // The roll-up's row, which has no start, is the total.
    const rows = await tx
      .select({ at: start.mapWith(modelHours.at), sums: sumsOf(table) })
      .from(table)
      .where(and(gte(time, iso(from)), filter.device && eq(table.device, filter.device), ofGames))
      .groupBy(sql`rollup(${start})`);
    const period = (at: string | null, begins: number, length: number): UsagePeriod => {
      const sums = rows.find((row) => row.at === at)?.sums ?? UNUSED;
      return { from: iso(begins), to: iso(begins + length), ...sums, answered: sums.calls - sums.failures };
    };
    const chosen = chooseModel(scope, await storedSettings(tx));
    return {
      span,
      total: period(null, from, starts.length * SPANS[span]),
      periods: starts.map((begins) => period(iso(begins), begins, SPANS[span])),
      month: chosen ? await selectMonth(tx, chosen, now) : null,
    };
  });
}
