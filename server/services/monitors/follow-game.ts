import { and, eq } from "drizzle-orm";
import { nameFromTitle } from "@/core/catalogue/name-from-title";
import { plays } from "@/core/checks/check-plan";
import { type Game, games } from "@/db/schema/catalogue";
import { isMain, runs } from "@/db/schema/runs";
import { recordAudit } from "../audit/record-audit";
import { followChanges } from "../changes/follow-changes";
import { updateGames } from "../games/write-games";
import type { Scope } from "../scope";
import type { LockedTransaction } from "./lock-monitor";
import type { JudgedRun } from "./take-verdict";

/** What a full check teaches of the game besides its verdict: its name, its changes, and whether a person's word still holds. */
export async function followGame(
  scope: Scope,
  tx: LockedTransaction,
  { run, game, now }: { run: JudgedRun; game: Game; now: number },
  previousRunId: string | undefined,
): Promise<Game> {
  const learnt: Partial<Game> = {};
  if (isMain(run) && game.isNameGuessed && plays(run.verdict) && (await holdName(tx, game.id))) {
    const name = nameFromTitle(run.report?.footprint?.title ?? "") ?? game.name;
    Object.assign(learnt, { name, isNameGuessed: false });
  }
  const hasNewFiles = isMain(run) && (await followChanges(tx, run, { ...game, ...learnt }, now));
  if (game.verifiedBy && (hasNewFiles || (await hasNewFault(tx, run, previousRunId)))) {
    learnt.verifiedBy = null;
    await recordAudit(scope, tx, "game.verification-ended", game, { runId: run.id });
  }
  if (Object.keys(learnt).length === 0) return game;
  await updateGames(tx, eq(games.id, game.id), learnt);
  return { ...game, ...learnt };
}

/** Whoever is editing the game may be waiting for the monitor, or naming it. A later run tries again. */
async function holdName(tx: LockedTransaction, gameId: string): Promise<boolean> {
  const guessed = and(eq(games.id, gameId), eq(games.isNameGuessed, true));
  return (
    (await tx.select({ id: games.id }).from(games).where(guessed).for("no key update", { skipLocked: true }))
      .length > 0
  );
}

async function hasNewFault(
  tx: LockedTransaction,
  run: JudgedRun,
  previousRunId: string | undefined,
): Promise<boolean> {
  if (run.verdict !== "broken" && run.verdict !== "degraded") return false;
  const [previous] = previousRunId
    ? await tx.select({ codes: runs.findingCodes }).from(runs).where(eq(runs.id, previousRunId))
    : [];
  return run.findingCodes.some((code) => !previous?.codes.includes(code));
}
