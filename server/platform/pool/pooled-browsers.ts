import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserLease, BrowserSource } from "../browser/source";
import type { EgressOptions } from "../egress/proxy";
import { faultOf, type PoolFault } from "./faults";
import { openSession } from "./open-session";
import type { Pool } from "./pool";
import { PoolServer } from "./pool-server";

const POLL_MS = 500;
/** A server that is slow to answer its probe must not hold up those that have. */
const PROBE_WAIT_MS = 1000;
/** How long a run waits while every server is failing, and while all that work are full. */
const PATIENCE_MS = { failing: 60_000, full: 20 * 60_000 };

export interface PoolOptions {
  /** The name by which the servers reach this machine, if it is not the address that it calls them from. */
  proxyHost?: string;
  patienceMs?: Partial<typeof PATIENCE_MS>;
  /** Told once of each fault, until that server has worked again. */
  onFault?(server: string, fault: PoolFault): void;
}

/** Gives each run a browser of its own, on the server with the most room. */
export class PooledBrowsers implements BrowserSource {
  private readonly reported = new Map<PoolServer, string>();
  private readonly open = new Set<BrowserLease>();

  constructor(
    private readonly pool: Pool,
    private readonly options: PoolOptions = {},
  ) {}

  async lease(egress: EgressOptions, signal?: AbortSignal): Promise<BrowserLease> {
    const { members } = this.pool;
    const patienceMs = { ...PATIENCE_MS, ...this.options.patienceMs };
    const startedAt = Date.now();
    for (let failingSince = startedAt; ; await sleep(POLL_MS, undefined, { signal })) {
      signal?.throwIfAborted();
      await Promise.race([this.pool.servers(), sleep(PROBE_WAIT_MS, undefined, { ref: false })]);
      for (const server of members.toSorted(PoolServer.byPromise)) {
        const lease = server.free > 0 && (await this.leaseFrom(server, egress));
        if (lease) return lease;
      }
      for (const server of members) this.report(server);
      if (members.some(({ fault }) => !fault || fault.kind === "busy")) failingSince = Date.now();
      else if (Date.now() - failingSince >= patienceMs.failing) throw new Error(this.explain());
      if (Date.now() - startedAt >= patienceMs.full)
        throw new Error(
          "Every browser in the pool stayed busy. Add a server, or lower PLAYPROOF_CONCURRENCY.",
        );
    }
  }

  /** Starts and ends a session on each server with room, which shows faults that a probe cannot. */
  async tryEach(): Promise<void> {
    await Promise.all(
      this.pool.members.map(async (server) => {
        await server.probe();
        if (server.free > 0) await (await this.leaseFrom(server, { allowPrivate: [] }))?.release();
        this.report(server);
      }),
    );
  }

  private async leaseFrom(server: PoolServer, options: EgressOptions): Promise<BrowserLease | null> {
    const giveBack = server.hold();
    const { proxyHost } = this.options;
    const ownAddress = server.load?.ownAddress ?? "127.0.0.1";
    const remote = { listenOn: proxyHost ? "0.0.0.0" : ownAddress, reachedAs: proxyHost ?? ownAddress };
    try {
      const session = await openSession(server.address, { ...options, remote });
      server.noteSuccess();
      this.reported.delete(server);
      const noteLoss = (): void => server.noteFailure(null);
      session.browser.once("disconnected", noteLoss);
      const lease: BrowserLease = {
        ...session,
        release: async () => {
          if (!this.open.delete(lease)) return;
          if (session.browser.off("disconnected", noteLoss).isConnected()) server.noteFinished();
          await session.release().finally(giveBack);
        },
      };
      this.open.add(lease);
      return lease;
    } catch (error) {
      giveBack();
      server.noteFailure(faultOf(error));
      this.report(server);
      return null;
    }
  }

  private report(server: PoolServer): void {
    const { fault } = server;
    if (!fault || this.reported.get(server) === fault.cause) return;
    this.reported.set(server, fault.cause);
    this.options.onFault?.(server.name, fault);
  }

  private explain(): string {
    const faults = this.pool.members.map(({ name, fault }) => `${name}: ${fault?.cause} ${fault?.fix}`);
    return `No server of the browser pool can be used. ${faults.join(" ")}`;
  }

  async close(): Promise<void> {
    await Promise.all([...this.open].map((lease) => lease.release()));
  }
}
