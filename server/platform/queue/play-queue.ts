import { sql } from "drizzle-orm";
import { fromDrizzle, PgBoss } from "pg-boss";
import type { Connection, Transaction } from "@/db/client";
import { asOwner } from "@/db/with-workspace";
import type { Log } from "../log";

const PLAY = "play";
const ABANDONED = "play-abandoned";

/** Work that needs a browser. Runs and replays share a queue, and so share its limit. */
interface PlayJob {
  kind: "run" | "replay";
  workspaceId: string;
  /** The run's or the replay's. */
  id: string;
}

interface PlayHandlers {
  /** A job that rejects, or whose worker dies, is tried twice more. `signal` says that it was given up. */
  play(job: PlayJob, signal: AbortSignal): Promise<void>;
  /** Called when every try has failed. */
  abandon(job: PlayJob): Promise<void>;
}

export interface PlayQueue {
  /** Queues a job if, and only if, the workspace's transaction commits. */
  add(tx: Transaction, job: PlayJob): Promise<void>;
  /** Takes jobs until the returned function is called, which waits for those under way. */
  work(concurrency: number, handlers: PlayHandlers): Promise<() => Promise<void>>;
  close(): Promise<void>;
}

export async function openPlayQueue(connection: Connection, log: Log): Promise<PlayQueue> {
  const boss = new PgBoss({
    ...connection.queueOptions,
    schedule: false,
    useListenNotify: true,
    superviseIntervalSeconds: 15,
    monitorIntervalSeconds: 15,
  });
  boss.on("error", (err) => log.error({ err }, "The queue failed"));
  await boss.start();
  await boss.createQueue(ABANDONED, { notify: true, retryLimit: 5, retryDelay: 10 });
  await boss.createQueue(PLAY, {
    notify: true,
    retryLimit: 2,
    heartbeatSeconds: 30,
    expireInSeconds: 3600,
    deadLetter: ABANDONED,
  });
  // Fills pg-boss's cache of queues. On PGlite, a miss inside a transaction would wait for ever.
  await boss.findJobs(PLAY, { limit: 1 });

  return {
    add: (tx, job) =>
      asOwner(tx, () => boss.send(PLAY, job, { group: { id: job.workspaceId }, db: fromDrizzle(tx, sql) })),
    async work(concurrency, handlers) {
      // A retry sends no notification, so the poll is what finds it.
      const polling = { notifyPollingIntervalSeconds: 2 };
      await boss.work<PlayJob>(PLAY, { ...polling, localConcurrency: concurrency }, async (jobs) => {
        for (const job of jobs) await handlers.play(job.data, job.signal);
      });
      await boss.work<PlayJob>(ABANDONED, polling, async (jobs) => {
        for (const job of jobs) await handlers.abandon(job.data);
      });
      return async () => {
        await Promise.all([PLAY, ABANDONED].map((name) => boss.offWork(name, { wait: true })));
      };
    },
    close: () => boss.stop({ timeout: 5000 }),
  };
}
