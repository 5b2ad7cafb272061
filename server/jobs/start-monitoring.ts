import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { MINUTE } from "@/core/values/time";
import { tendDatabase } from "@/server/platform/database/tend-database";
import { guardedRequest } from "@/server/platform/egress/request";
import type { Platform } from "@/server/platform/platform";
import { deliverDue } from "@/server/services/deliveries/deliver-due";
import { sweepFolders } from "@/server/services/evidence/discard-folders";
import { watchingScopes } from "@/server/services/monitors/lock-monitor";
import { takeOwedSteps } from "@/server/services/monitors/take-verdict";
import { tick } from "@/server/services/monitors/tick";
import { probeDue } from "@/server/services/probes/probe-due";
import { syncPulls } from "@/server/services/repositories/sync-pulls";
import { defaultThinning } from "@/server/services/retention/manage-thinning";
import { pruneRuns, pruningScopes } from "@/server/services/retention/prune-runs";
import { warnOfDisk } from "@/server/services/retention/warn-of-disk";
import type { Scope } from "@/server/services/scope";

const PAUSES_MS = {
  tick: 10_000,
  owed: 15_000,
  deliver: 3000,
  probe: 5000,
  pulls: 15_000,
  prune: 15 * MINUTE,
  sweep: MINUTE,
  disk: 5 * MINUTE,
  tend: 5 * MINUTE,
};
const WORKSPACES_AT_ONCE = 8;

/** Runs the scheduler, owed steps, the outbox, the probes, pull requests, retention and the care of disk and database until the returned function is called. Any number of processes may. */
export async function startMonitoring(platform: Platform): Promise<() => Promise<void>> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const beat = heartbeat(platform);
  const days = await defaultThinning(platform.db);
  if (days) {
    platform.log.info(
      `By default, after ${days} days only each day's last passing run of a game keeps its evidence. Each workspace can change that in Settings → Data.`,
    );
  }

  /** Each has a loop of its own, so that no slow host holds up the scheduler. */
  async function repeat(pauseMs: number, work: () => Promise<unknown>): Promise<void> {
    while (!signal.aborted) {
      await work().catch((err: unknown) => platform.log.error({ err }, "Background work failed"));
      await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
    }
  }
  const visit = (work: (scope: Scope) => Promise<void>, find = watchingScopes): Promise<boolean> =>
    visitAll(platform, find, work, signal);

  const loops = [
    repeat(PAUSES_MS.tick, async () => (await visit((scope) => tick(scope, Date.now()))) && beat()),
    repeat(PAUSES_MS.owed, () => visit((scope) => takeOwedSteps(scope, Date.now()))),
    repeat(PAUSES_MS.deliver, () => visit((scope) => deliverDue(scope, Date.now, signal))),
    repeat(PAUSES_MS.probe, () => visit((scope) => probeDue(scope, Date.now(), signal))),
    repeat(PAUSES_MS.pulls, () => visit((scope) => syncPulls(scope, Date.now(), signal))),
    repeat(PAUSES_MS.prune, () => visit((scope) => pruneRuns(scope, Date.now(), signal), pruningScopes)),
    repeat(PAUSES_MS.sweep, () => sweepFolders(platform, Date.now(), signal)),
    repeat(PAUSES_MS.disk, () => warnOfDisk(platform, Date.now())),
  ];
  if (!platform.config.databaseUrl)
    loops.push(repeat(PAUSES_MS.tend, () => tendDatabase(platform.db, signal)));
  return async () => {
    stopping.abort();
    await Promise.all(loops);
  };
}

/** False if it failed anywhere. One workspace's failure does not keep it from the others. */
async function visitAll(
  platform: Platform,
  find: (platform: Platform) => Promise<Scope[]>,
  work: (scope: Scope) => Promise<void>,
  stop: AbortSignal,
): Promise<boolean> {
  let succeeded = true;
  const note = (err: unknown, workspaceId?: string): never[] => {
    succeeded = false;
    platform.log.error({ err, workspaceId }, "Background work failed");
    return [];
  };
  await pLimit(WORKSPACES_AT_ONCE).map(await find(platform).catch(note), async (scope) => {
    if (!stop.aborted) await work(scope).catch((err: unknown) => note(err, scope.workspaceId));
  });
  return succeeded;
}

/** Tells an outside monitor, once a minute, that the scheduler works. The operator gave the address, so it may be private. */
function heartbeat({ config: { heartbeatUrl }, log }: Platform): () => void {
  let sentAt = 0;
  return () => {
    if (!heartbeatUrl || Date.now() - sentAt < MINUTE) return;
    sentAt = Date.now();
    guardedRequest({ allowPrivate: "all" }, { url: new URL(heartbeatUrl), method: "GET" }).then(
      ({ status }) => status >= 300 && log.warn({ status }, "The heartbeat was refused"),
      (err: unknown) => log.warn({ err }, "The heartbeat could not be sent"),
    );
  };
}
