import { sql } from "drizzle-orm";
import pLimit from "p-limit";
import { fromDrizzle, type Job, PgBoss } from "pg-boss";
import type { BrowserName, OtherBrowser } from "@/core/checks/browsers";
import { BUDGET_SECONDS } from "@/core/evidence/report";
import type { Connection, Transaction } from "@/db/client";
import { asOwner } from "@/db/with-workspace";
import type { Log } from "../log";
import {
  CONFIRMING,
  isDeep,
  type Lane,
  OVERDUE,
  outranksConfirming,
  prioritiesFor,
  SHORT_JOBS,
  TURNS,
  type Waiting,
} from "./fair-order";

const PLAY = "play";
/** A browser that only some workers have has a queue of its own. */
const QUEUES: Record<BrowserName, string> = {
  chromium: PLAY,
  firefox: "play-firefox",
  webkit: "play-webkit",
};
const IN_ANY_QUEUE = `name in ('${Object.values(QUEUES).join("', '")}')`;
const ABANDONED = "play-abandoned";
/** pg-boss would drop a job that had waited two weeks, as through a long downtime, and its run would never end. */
const retentionSeconds = 10 * 365 * 24 * 3600;
const JOB_LIMIT_SECONDS = 3600;
/** How long a deep or a confirming job gives way to others. */
const PATIENCE_SECONDS = 600;

const WAITING = `
  select group_tier as lane, group_id = $1 as own, count(*)::int as count,
    max(priority) as highest, min(priority) as lowest
  from pgboss.job where name = $2 and state < 'active' and state = 'created' and not blocked
  group by 1, 2, floor(priority::float8 / ${TURNS})`;

const DEPTH = `
  select count(*) filter (where state < 'active')::int as waiting, count(*) filter (where state = 'active')::int as playing,
    coalesce(extract(epoch from now() - min(created_on) filter (where state < 'active')), 0)::float8 as "longestWaitSeconds"
  from pgboss.job where ${IN_ANY_QUEUE} and state <= 'active'`;

/** One at a time, so that a night's deep runs never go to the front together. */
const PROMOTE_DEEP = `
  update pgboss.job set priority = ${OVERDUE} where name = '${PLAY}' and id = (
    select id from pgboss.job
    where name = '${PLAY}' and state < 'active' and not blocked and priority < 0
      and created_on <= now() - $1::float8 * interval '1 second'
    order by priority desc, created_on limit 1 for update skip locked)
  and not exists (
    select from pgboss.job where name = '${PLAY}' and state < 'active' and not blocked and priority = ${OVERDUE})`;

/** An alert waits on its confirming job, which a busy pipeline would otherwise hold back for ever. */
const PROMOTE_CONFIRMING = `
  update pgboss.job set priority = ${SHORT_JOBS.maxPriority} where name = $2 and id = (
    select id from pgboss.job
    where name = $2 and state < 'active' and not blocked
      and priority between ${CONFIRMING.minPriority} and ${CONFIRMING.maxPriority}
      and created_on <= now() - $1::float8 * interval '1 second'
    order by priority desc, created_on limit 1 for update skip locked)`;

const ONE_MORE_TRY = `update pgboss.job set retry_limit = retry_limit + 1 where ${IN_ANY_QUEUE} and id = $1`;

/** Work that needs a browser. Runs, replays and recordings share a worker's limit. */
export type PlayJob = { workspaceId: string; id: string; browser?: BrowserName } & (
  | { kind: "run" | "replay" }
  | { kind: "recording"; gameId: string }
);

interface PlayHandlers {
  /** Those that this worker has beside Chromium. */
  browsers?: OtherBrowser[];
  /** A job that rejects, or whose worker dies, is tried twice more. `signal` says that it was given up. */
  play(job: PlayJob, signal: AbortSignal): Promise<void>;
  /** Called when every try has failed. */
  abandon(job: PlayJob): Promise<void>;
}

interface Depth {
  waiting: number;
  playing: number;
  longestWaitSeconds: number;
}

export interface PlayQueue {
  /** Queues one workspace's jobs if, and only if, its transaction commits. Workspaces take turns in each lane. */
  add(tx: Transaction, jobs: PlayJob | PlayJob[], lane?: Lane): Promise<void>;
  /** Removes a workspace's waiting jobs if its transaction commits. */
  drop(tx: Transaction, workspaceId: string): Promise<void>;
  /**
   * Takes jobs until the returned function is called, which waits for those under way. One that then rejects loses no try.
   * Of two or more places, one takes no deep job.
   */
  work(concurrency: number, handlers: PlayHandlers, patienceSeconds?: number): Promise<() => Promise<void>>;
  /** Of every workspace together. */
  depth(): Promise<Depth>;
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
  await boss.createQueue(ABANDONED, { notify: true, retryLimit: 5, retryDelay: 10, retentionSeconds });
  // Apart, so that it reaches existing queues. Without it, a run whose worker died just then would wait 15 minutes.
  await boss.updateQueue(ABANDONED, { heartbeatSeconds: 30 });
  for (const name of Object.values(QUEUES)) {
    await boss.createQueue(name, {
      notify: true,
      retryLimit: 2,
      heartbeatSeconds: 30,
      expireInSeconds: JOB_LIMIT_SECONDS,
      deadLetter: ABANDONED,
    });
    // Fills pg-boss's cache of queues. On PGlite, a miss inside a transaction would wait for ever.
    await boss.findJobs(name, { limit: 1 });
  }

  return {
    async add(tx, oneOrMore, lane = "hand") {
      for (const name of Object.values(QUEUES)) {
        const jobs = [oneOrMore].flat().filter(({ browser = "chromium" }) => QUEUES[browser] === name);
        const id = jobs[0]?.workspaceId;
        if (!id) continue;
        await asOwner(tx, async () => {
          const db = fromDrizzle(tx, sql);
          const { rows } = await db.executeSql(WAITING, [id, name]);
          const priorities = prioritiesFor(jobs.length, lane, rows as Waiting[]);
          const group = { id, tier: lane };
          const expireInSeconds = JOB_LIMIT_SECONDS + (isDeep(lane) ? BUDGET_SECONDS.max : 0);
          await boss.insert(
            name,
            jobs.map((data, index) => ({
              data,
              group,
              retentionSeconds,
              expireInSeconds,
              priority: priorities[index],
            })),
            { db },
          );
        });
      }
    },
    drop: (tx, workspaceId) =>
      asOwner(tx, () =>
        tx.execute(
          sql`delete from pgboss.job where ${sql.raw(IN_ANY_QUEUE)} and group_id = ${workspaceId} and state < 'active'`,
        ),
      ),
    async work(concurrency, handlers, patienceSeconds = PATIENCE_SECONDS) {
      let stopping = false;
      // A retry sends no notification, so the poll is what finds it.
      const polling = { notifyPollingIntervalSeconds: 2 };
      const places = pLimit(concurrency);
      const promote = (statement: string, ...values: string[]): Promise<unknown> =>
        boss
          .getDb()
          .executeSql(statement, [patienceSeconds, ...values])
          .catch((err: unknown) => log.warn({ err }, "A waiting run could not be moved up"));
      const play = async (job: Job<PlayJob>): Promise<void> => {
        await places(() => handlers.play(job.data, job.signal)).catch(async (error: unknown) => {
          // Otherwise three deploys in a row would give up a run that nothing is wrong with.
          if (stopping) await boss.getDb().executeSql(ONE_MORE_TRY, [job.id]);
          throw error;
        });
        if (outranksConfirming(job.groupTier as Lane)) await promote(PROMOTE_CONFIRMING, job.name);
      };
      let othersTurnUntil = 0;
      const open = { ...polling, localConcurrency: Math.max(1, concurrency - 1) };
      await boss.work<PlayJob>(PLAY, open, async (jobs) => {
        for (const job of jobs) {
          const startedAt = Date.now();
          await play(job);
          const now = Date.now();
          // Other jobs get at least as long as the deep one took, before another is put ahead of them.
          if (isDeep(job.groupTier as Lane))
            othersTurnUntil = now + Math.max(patienceSeconds * 1000, now - startedAt);
          else if (now >= othersTurnUntil) await promote(PROMOTE_DEEP);
        }
      });
      if (concurrency > 1)
        await boss.work<PlayJob>(PLAY, { ...polling, ...SHORT_JOBS }, async (jobs) => {
          for (const job of jobs) await play(job);
        });
      const others = (handlers.browsers ?? []).map((browser) => QUEUES[browser]);
      for (const name of others)
        await boss.work<PlayJob>(name, open, async (jobs) => {
          for (const job of jobs) await play(job);
        });
      await boss.work<PlayJob>(ABANDONED, polling, async (jobs) => {
        for (const job of jobs) await handlers.abandon(job.data);
      });
      return async () => {
        stopping = true;
        await Promise.all([PLAY, ...others, ABANDONED].map((name) => boss.offWork(name, { wait: true })));
      };
    },
    depth: async () => (await boss.getDb().executeSql(DEPTH)).rows[0],
    close: () => boss.stop({ timeout: 5000 }),
  };
}
