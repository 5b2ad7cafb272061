import { and, eq } from "drizzle-orm";
import type { Device } from "@/core/evidence/report";
import { compareFile, filesToWatch, type ProbeMemory, type WatchedFile } from "@/core/schedule/probe";
import { games } from "@/db/schema/catalogue";
import { gameStates, probes } from "@/db/schema/monitoring";
import { runs } from "@/db/schema/runs";
import { storable } from "@/db/storable";
import type { RunAttempt } from "../evidence/locations";
import { readGathered } from "../evidence/read-evidence";
import { credentialsFor } from "../games/credentials";
import { lockMonitor } from "../monitors/lock-monitor";
import { hasRunUnderWay, sameCheck } from "../monitors/same-check";
import { queueChecks } from "../runs/start-run";
import { inScope, type Scope } from "../scope";
import { sightFile, UNREACHABLE } from "./sight-file";

export interface ProbedCheck {
  gameId: string;
  device: Device;
}

/** Compares a game's own files with those that its last run played, and queues a run if they differ. */
export async function probeGame(scope: Scope, check: ProbedCheck, stop?: AbortSignal): Promise<void> {
  if (stop?.aborted) return;
  const { workspaceId, id, attempt, target } = runs;
  const [last] = await inScope(scope, (tx) =>
    tx
      .select({ run: { workspaceId, id, attempt, target }, memory: probes.memory })
      .from(gameStates)
      .innerJoin(runs, eq(runs.id, gameStates.runId))
      .innerJoin(games, and(eq(games.id, gameStates.gameId), eq(games.target, gameStates.target)))
      .leftJoin(probes, sameCheck(probes, check))
      .where(sameCheck(gameStates, check)),
  );
  if (!last || !/^https?:/.test(last.run.target)) return;
  const { run, memory } = last;
  const files = memory?.runId === run.id ? [...memory.files] : await filesOf(scope, run, memory?.files ?? []);
  const credentials = await credentialsFor(scope, check.gameId, run.target);
  const caller = {
    allowPrivate: scope.platform.config.allowPrivate,
    origin: new URL(run.target).origin,
    credentials,
  };

  let changed = false;
  for (const [index, file] of files.entries()) {
    if (stop?.aborted) return;
    const seen = await sightFile(caller, file);
    if (!seen) continue;
    const compared = compareFile(file, seen);
    files[index] = compared.file;
    changed ||= compared.changed;
    if (seen.mark === UNREACHABLE) break;
  }
  await remember(scope, check, storable({ runId: run.id, files }), changed);
}

async function filesOf(
  scope: Scope,
  run: RunAttempt & { target: string },
  earlier: WatchedFile[],
): Promise<WatchedFile[]> {
  const evidence = await readGathered(scope, run);
  // A run that could not be made has no evidence, and what was known before it still holds.
  if (!evidence && earlier.length > 0) return [...earlier];
  return filesToWatch({ url: run.target, resources: evidence?.resources ?? [] }, earlier);
}

function remember(scope: Scope, check: ProbedCheck, memory: ProbeMemory, changed: boolean): Promise<void> {
  return inScope(scope, async (tx) => {
    if (changed) await lockMonitor(tx);
    const [game] = await tx
      .select()
      .from(games)
      .where(eq(games.id, check.gameId))
      .for("key share", { skipLocked: true });
    // A run that began meanwhile may have missed the change, so the next probe is left to find it again.
    if (!game || (await hasRunUnderWay(tx, check, game.depth))) return;
    await tx
      .insert(probes)
      .values({ ...check, memory })
      .onConflictDoUpdate({ target: [probes.workspaceId, probes.gameId, probes.device], set: { memory } });
    if (changed) await queueChecks(scope, tx, [{ game, device: check.device }], "probe");
  });
}
