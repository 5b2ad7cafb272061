import { inArray, type SQL, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import type { Transaction } from "@/db/client";
import { type Game, games } from "@/db/schema/catalogue";
import { inBatches } from "../batches";
import { regroupFigures } from "../figures/regroup-figures";
import { lockGamesWhere } from "./find-games";

// The linter lets no other file change or delete a game, because figures must follow its project and tags.

export async function updateGames(
  tx: Transaction,
  which: SQL,
  change: PgUpdateSetSource<typeof games>,
): Promise<Game[]> {
  const before = change.projectId || change.tags ? await lockGamesWhere(tx, which) : undefined;
  const after = await tx.update(games).set(change).where(which).returning();
  if (before) await regroupFigures(tx, before, after);
  return after;
}

/** Adds games. One whose address is taken gives its name, project, tags and devices to the game that has it. */
export async function upsertGames(tx: Transaction, rows: (typeof games.$inferInsert)[]): Promise<Game[]> {
  const [before, after]: [Game[], Game[]] = [[], []];
  for (const batch of inBatches(rows)) {
    const targets = batch.map(({ target }) => target);
    before.push(...(await lockGamesWhere(tx, inArray(games.target, targets))));
    const saved = await tx
      .insert(games)
      .values(batch)
      .onConflictDoUpdate({
        target: [games.workspaceId, games.target],
        set: {
          name: sql`excluded.name`,
          projectId: sql`excluded.project_id`,
          tags: sql`excluded.tags`,
          devices: sql`excluded.devices`,
          isNameGuessed: sql`excluded.is_name_guessed`,
        },
      })
      .returning();
    after.push(...saved);
  }
  await regroupFigures(tx, before, after);
  return after;
}

export async function removeGames(tx: Transaction, locked: Game[]): Promise<void> {
  await regroupFigures(tx, locked, []);
  const ids = locked.map(({ id }) => id);
  await tx.delete(games).where(inArray(games.id, ids));
}

/** For a workspace that is going, with all of its figures. */
export async function removeAllGames(tx: Transaction): Promise<void> {
  await tx.delete(games);
}
