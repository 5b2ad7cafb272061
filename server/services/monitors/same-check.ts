import { and, type Column, eq, isNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Variant } from "@/core/checks/variants";
import type { Depth, Device } from "@/core/evidence/report";
import type { Transaction } from "@/db/client";
import { isActiveRun, runs, speaksForGame } from "@/db/schema/runs";

/** A game on a device: a table that has these columns, or their values. With no condition or further template, its main check. */
export interface CheckKey {
  gameId: SQLWrapper | string;
  device: SQLWrapper | Device;
  condition?: SQLWrapper | Variant | null;
  furtherTemplateId?: SQLWrapper | string | null;
}

/** A table with no condition, such as the plans, has one row for a check under any. */
export function sameCheck(
  table: { gameId: Column; device: Column; condition?: Column; furtherTemplateId?: Column },
  { gameId, device, condition, furtherTemplateId }: CheckKey,
): SQL {
  const onDevice = sql`${table.gameId} = ${gameId} and ${table.device} = ${device}`;
  return sql`(${and(onDevice, matches(table.condition, condition), matches(table.furtherTemplateId, furtherTemplateId))})`;
}

function matches(column: Column | undefined, value: SQLWrapper | string | null | undefined): SQL | undefined {
  return column && (value ? sql`${column} is not distinct from ${value}` : isNull(column));
}

function underWay(check: CheckKey, depth?: SQLWrapper | Depth): SQL | undefined {
  return and(sameCheck(runs, check), isActiveRun, speaksForGame, depth && eq(runs.depth, depth));
}

/**
 * A run of it is waiting or playing, and another would overlap. With a depth, only a run of that depth counts:
 * a shallower one sees less, and a deep one may wait long.
 */
export function isUnderWay(check: CheckKey, depth?: SQLWrapper | Depth): SQL<boolean> {
  return sql`exists (select from ${runs} where ${underWay(check, depth)})`;
}

export async function hasRunUnderWay(tx: Transaction, check: CheckKey, depth?: Depth): Promise<boolean> {
  return (await tx.$count(runs, underWay(check, depth))) > 0;
}

export function keyOf({ gameId, device }: { gameId: string; device: Device }): string {
  return `${gameId} ${device}`;
}
