import type { SQL } from "drizzle-orm";
import { and, eq, gte, sql } from "drizzle-orm";
import type { ModelUsage } from "@/core/model/model";
import type { ModelBudget } from "@/core/model/model-settings";
import { nameOfModel } from "@/core/model/workspace-model";
import { iso, startOfMonth } from "@/core/values/time";
import type { Transaction } from "@/db/client";
import { type modelCalls, modelHours } from "@/db/schema/model";
import { found } from "../refusal";
import type { ChosenModel } from "./choose-model";

type Sums = { [Measure in keyof ModelUsage]: SQL<ModelUsage[Measure]> } & { failures: SQL<number> };

/** Over calls, or over their hours. The cost is that of the calls that had prices, and null if none had. */
export function sumsOf(table: typeof modelCalls | typeof modelHours): Sums {
  const calls = "calls" in table ? table.calls : sql`1`;
  return {
    calls: sql`coalesce(sum(${calls}), 0)`.mapWith(Number),
    failures: sql`coalesce(sum(${calls}) filter (where ${table.failure} is not null), 0)`.mapWith(Number),
    inputTokens: sql`coalesce(sum(${table.inputTokens}), 0)`.mapWith(Number),
    outputTokens: sql`coalesce(sum(${table.outputTokens}), 0)`.mapWith(Number),
    cost: sql<number | null>`sum(${table.cost})`,
  };
}

export interface MonthSpend {
  model: string;
  usage: ModelUsage;
  budget: ModelBudget;
}

/** What a workspace paid for itself takes nothing from the operator's budget, nor the reverse. */
export async function selectMonth(tx: Transaction, chosen: ChosenModel, now: number): Promise<MonthSpend> {
  const { failures: _, ...usage } = sumsOf(modelHours);
  const rows = await tx
    .select(usage)
    .from(modelHours)
    .where(and(gte(modelHours.at, iso(startOfMonth(now))), eq(modelHours.owner, chosen.owner)));
  return { model: nameOfModel(chosen.settings), usage: found(rows, "workspace"), budget: chosen.monthBudget };
}
