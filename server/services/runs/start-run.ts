import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { type Game, games } from "@/db/schema/catalogue";
import { runs } from "@/db/schema/runs";
import { found } from "../refusal";
import { inScope, type Scope } from "../scope";
import { appendProgress } from "./append-progress";

export function startRun(scope: Scope, gameId: string): Promise<{ runId: string }> {
  return inScope(scope, async (tx) =>
    queueRun(scope, tx, found(await tx.select().from(games).where(eq(games.id, gameId)), "game")),
  );
}

/** The run, its first hint and its job commit together: no run lacks a job, and no wait is silent. */
export async function queueRun(scope: Scope, tx: Transaction, game: Game): Promise<{ runId: string }> {
  const { id: gameId, target, device, loadLimitSeconds, inputSchema } = game;
  const run = found(
    await tx.insert(runs).values({ gameId, target, device, loadLimitSeconds, inputSchema }).returning(),
    "run",
  );
  await appendProgress(scope, tx, run, {
    phase: "load",
    status: "in_progress",
    progress: 0,
    message: "Waiting for a browser",
    hint: "thinking",
    elapsedMs: 0,
  });
  await scope.platform.queue.add(tx, { kind: "run", workspaceId: scope.workspaceId, id: run.id });
  return { runId: run.id };
}
