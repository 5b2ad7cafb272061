import { and, type Column, isNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Condition } from "@/core/checks/conditions";
import type { Device } from "@/core/evidence/report";
import type { Transaction } from "@/db/client";
import { isActiveRun, isNoTrial, runs } from "@/db/schema/runs";

/** A game on a device: a table that has these columns, or their values. With no condition, its plain check. */
export interface CheckKey {
  gameId: SQLWrapper | string;
  device: SQLWrapper | Device;
  condition?: SQLWrapper | Condition | null;
}

/** A table with no condition, such as the plans, has one row for a check under any. */
export function sameCheck(
  table: { gameId: Column; device: Column; condition?: Column },
  { gameId, device, condition }: CheckKey,
): SQL {
  const onDevice = sql`${table.gameId} = ${gameId} and ${table.device} = ${device}`;
  if (!table.condition) return sql`(${onDevice})`;
  const under = condition
    ? sql`${table.condition} is not distinct from ${condition}`
    : isNull(table.condition);
  return sql`(${onDevice} and ${under})`;
}

/** A run of it is waiting or playing, and another would overlap. */
export function isUnderWay(check: CheckKey): SQL<boolean> {
  return sql`exists (select from ${runs} where ${sameCheck(runs, check)} and ${isActiveRun} and ${isNoTrial})`;
}

export async function hasRunUnderWay(tx: Transaction, check: CheckKey): Promise<boolean> {
  return (await tx.$count(runs, and(sameCheck(runs, check), isActiveRun, isNoTrial))) > 0;
}

export function keyOf({ gameId, device }: { gameId: string; device: Device }): string {
  return `${gameId} ${device}`;
}
