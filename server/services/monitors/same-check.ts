import { type Column, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Device } from "@/core/report";
import { isActiveRun, isNoTrial, runs } from "@/db/schema/runs";

/** A game on a device: a table that has both columns, or their values. */
export interface CheckKey {
  gameId: SQLWrapper | string;
  device: SQLWrapper | Device;
}

export function sameCheck(table: { gameId: Column; device: Column }, { gameId, device }: CheckKey): SQL {
  return sql`(${table.gameId} = ${gameId} and ${table.device} = ${device})`;
}

/** A run of it is waiting or playing, and another would overlap. */
export function isUnderWay(check: CheckKey): SQL<boolean> {
  return sql`exists (select from ${runs} where ${sameCheck(runs, check)} and ${isActiveRun} and ${isNoTrial})`;
}

export function keyOf({ gameId, device }: { gameId: string; device: Device }): string {
  return `${gameId} ${device}`;
}
