import type { Transaction } from "@/db/client";
import { type Game, games, projects } from "@/db/schema/catalogue";
import { recordAudit } from "../audit/record-audit";
import { inBatches } from "../batches";
import { cellsOf, saveCells } from "../games/own-columns";
import { lockAddresses } from "../games/same-address";
import { upsertGames } from "../games/write-games";
import { findProject } from "../projects/choose-project";
import { lockProjectNames } from "../projects/save-project";
import { inScope, type Scope } from "../scope";
import { type PlannedGame, type PlannedRow, planImport } from "./plan-import";
import { type ListSource, readList } from "./read-list";

export interface ImportRequest {
  list: ListSource;
  projectId?: string;
}

export interface ImportPlan {
  rows: PlannedRow[];
  counts: Record<PlannedRow["action"], number>;
  newProjects: string[];
  ownColumns: string[];
  ignoredColumns: string[];
}

export function previewImport(scope: Scope, request: ImportRequest): Promise<ImportPlan> {
  return withPlan(scope, request, async () => undefined);
}

/** Saves every good row, together. Importing the list again changes nothing. */
export function importGames(scope: Scope, request: ImportRequest): Promise<ImportPlan> {
  return withPlan(scope, request, async (tx, { rows, counts, newProjects }) => {
    const changed = rows.flatMap((row) =>
      row.action === "add" || row.action === "update" ? [row.game] : [],
    );
    if (changed.length === 0) return;
    for (const batch of inBatches(newProjects)) {
      await tx
        .insert(projects)
        .values(batch.map((name) => ({ name })))
        .onConflictDoNothing();
    }
    const saved = await saveGames(tx, changed);
    await recordAudit(scope, tx, "game.imported", saved, {
      added: counts.add,
      updated: counts.update,
    });
  });
}

async function withPlan(
  scope: Scope,
  { list, projectId }: ImportRequest,
  use: (tx: Transaction, plan: ImportPlan) => Promise<void>,
): Promise<ImportPlan> {
  const { rows: listed, ...reading } = readList(list);
  return inScope(scope, async (tx) => {
    // Two imports at once would each take the other's games for new.
    await lockAddresses(tx);
    await lockProjectNames(tx);
    const catalogue = {
      defaultProject: await findProject(tx, projectId),
      projects: await tx.select().from(projects),
      games: await tx.select().from(games),
      cells: await cellsOf(tx),
    };
    const rows = planImport(scope.platform.config, listed, catalogue);
    const counts = { add: 0, update: 0, unchanged: 0, repeat: 0, skipped: 0, error: 0 };
    for (const { action } of rows) counts[action]++;
    const named = new Set(rows.flatMap((row) => ("game" in row ? [row.game.project] : [])));
    for (const { name } of catalogue.projects) named.delete(name);
    const plan = { ...reading, rows, counts, newProjects: [...named] };
    await use(tx, plan);
    return plan;
  });
}

async function saveGames(tx: Transaction, planned: PlannedGame[]): Promise<Game[]> {
  const ids = new Map((await tx.select().from(projects)).map(({ id, name }) => [name, id]));
  const saved = await upsertGames(
    tx,
    planned.map(({ project, columns: _own, ...game }) => ({
      ...game,
      projectId: ids.get(project) as string,
    })),
  );
  const cells = new Map(planned.map(({ target, columns }) => [target, columns]));
  for (const batch of inBatches(saved))
    await saveCells(
      tx,
      batch.map(({ id, target }) => ({ gameId: id, cells: cells.get(target) ?? {} })),
    );
  return saved;
}
