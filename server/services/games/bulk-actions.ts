import { and, inArray, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { MAX_TAGS, TOO_MANY_TAGS } from "@/core/catalogue/tags";
import { type Game, games } from "@/db/schema/catalogue";
import { isActiveRun, isMainRun, runs, speaksForGame } from "@/db/schema/runs";
import { recordAudit } from "../audit/record-audit";
import { inBatches } from "../batches";
import { keyOf } from "../monitors/same-check";
import { choosePortal } from "../portals/choose-portal";
import { findProject } from "../projects/choose-project";
import { Refusal } from "../refusal";
import { checksOf, queueChecks } from "../runs/start-run";
import { inScope, type Scope } from "../scope";
import { lockGames } from "./find-games";
import { updateGames } from "./write-games";

/** A game that already has a run waiting on a device gets no second one. */
export function checkGames(scope: Scope, gameIds: string[]): Promise<{ queued: number; waiting: number }> {
  return inScope(scope, async (tx) => {
    const chosen = await lockGames(tx, gameIds);
    const active = await tx
      .select({ gameId: runs.gameId, device: runs.device })
      .from(runs)
      .where(and(inArray(runs.gameId, gameIds), isActiveRun, speaksForGame, isMainRun));
    const busy = new Set(active.map(keyOf));
    const all = checksOf(chosen);
    const checks = all.filter(({ game, device }) => !busy.has(keyOf({ gameId: game.id, device })));
    await queueChecks(scope, tx, checks, "bulk");
    await recordAudit(scope, tx, "run.started", chosen);
    return { queued: checks.length, waiting: all.length - checks.length };
  });
}

/** Moving a game's figures holds up verdicts, so a long list goes a few at a time, and verdicts are taken between. */
const REGROUPED_AT_ONCE = 25;

async function regroup(
  scope: Scope,
  gameIds: string[],
  change: PgUpdateSetSource<typeof games>,
): Promise<void> {
  for (const ids of inBatches(gameIds, REGROUPED_AT_ONCE))
    await inScope(scope, (tx) => updateGames(tx, inArray(games.id, ids), change));
}

export async function tagGames(
  scope: Scope,
  gameIds: string[],
  { add, remove }: { add: string[]; remove: string[] },
): Promise<void> {
  const listOf = (tags: string[]) =>
    sql`select jsonb_array_elements_text(${JSON.stringify(tags)}::text::jsonb)`;
  const wanted = sql`select unnest(${games.tags}) union ${listOf(add)} except ${listOf(remove)}`;
  await inScope(scope, async (tx) => {
    const chosen = await lockGames(tx, gameIds);
    const full = chosen.find(
      ({ tags }) => [...new Set([...tags, ...add])].filter((tag) => !remove.includes(tag)).length > MAX_TAGS,
    );
    if (full) throw new Refusal("CONFLICT", `${TOO_MANY_TAGS} ${full.name} would have more.`);
    await recordAudit(scope, tx, "game.tagged", chosen, { add, remove });
  });
  await regroup(scope, gameIds, {
    tags: sql`array(select tag from (${wanted}) wanted(tag) order by tag collate "C")`,
  });
}

export async function moveGames(scope: Scope, gameIds: string[], projectId: string): Promise<void> {
  await inScope(scope, async (tx) => {
    const chosen = await lockGames(tx, gameIds);
    const project = await findProject(tx, projectId);
    await recordAudit(scope, tx, "game.moved", chosen, { project: project.name });
  });
  await regroup(scope, gameIds, { projectId });
}

export function setConditions(
  scope: Scope,
  gameIds: string[],
  { portal, conditions }: Pick<Game, "portal" | "conditions">,
): Promise<void> {
  return inScope(scope, async (tx) => {
    const chosenPortal = await choosePortal(tx, portal);
    const chosen = await lockGames(tx, gameIds);
    await updateGames(tx, inArray(games.id, gameIds), { ...chosenPortal, conditions });
    await recordAudit(scope, tx, "game.updated", chosen, { portal, conditions });
  });
}
