import { sql } from "drizzle-orm";
import type { OwnCells } from "@/core/catalogue/own-columns";
import type { Transaction } from "@/db/client";
import { gameColumns } from "@/db/schema/catalogue";
import { storable } from "@/db/storable";
import { isAmong } from "./game-filter";

/** By game. With no ids, of all. */
export async function cellsOf(tx: Transaction, gameIds?: string[]): Promise<Map<string, OwnCells>> {
  const rows = await tx
    .select()
    .from(gameColumns)
    .where(gameIds && isAmong(gameColumns.gameId, gameIds));
  return new Map(rows.map(({ gameId, cells }) => [gameId, cells]));
}

export async function columnTitles(tx: Transaction): Promise<string[]> {
  const rows = await tx
    .selectDistinct({ title: sql<string>`jsonb_object_keys(${gameColumns.cells})` })
    .from(gameColumns)
    .orderBy(sql`1`);
  return rows.map(({ title }) => title);
}

export async function saveCells(tx: Transaction, rows: { gameId: string; cells: OwnCells }[]): Promise<void> {
  await tx
    .insert(gameColumns)
    .values(storable(rows))
    .onConflictDoUpdate({
      target: [gameColumns.workspaceId, gameColumns.gameId],
      set: { cells: sql`excluded.cells` },
    });
}
