import { faultOf, type PoolFault } from "./faults";
import { probeServer, type ServerLoad } from "./probe-server";

/** Probes this close together share one answer. */
const FRESH_MS = 1000;
const BACKOFF_MS = { first: 1000, longest: 30_000 };

export interface ServerState {
  /** Host and port. Never the token. */
  name: string;
  running: number;
  queued: number;
  capacity: number;
  version: string | null;
  fault: PoolFault | null;
}

/** What this process knows of one Browserless server. */
export class PoolServer {
  readonly name: string;
  load: ServerLoad | null = null;
  /** Sessions of this process, from before they connect. The server's own count lags behind them. */
  private held = 0;
  private heldAtProbe = 0;
  private probeFault: PoolFault | null = null;
  private sessionFault: PoolFault | null = null;
  private failures = 0;
  private restUntil = 0;
  private probing: { answer: Promise<void>; freshUntil: number } | null = null;

  constructor(readonly address: string) {
    this.name = new URL(address).host;
  }

  get fault(): PoolFault | null {
    return this.probeFault ?? this.sessionFault;
  }

  get state(): ServerState {
    const { running = 0, queued = 0, capacity = 0, version = null } = this.load ?? {};
    return { name: this.name, running, queued, capacity, version, fault: this.fault };
  }

  get free(): number {
    if (!this.load || Date.now() < this.restUntil) return 0;
    const { capacity, running, queued } = this.load;
    const others = Math.max(0, running + queued - this.heldAtProbe);
    return capacity - others - this.held;
  }

  probe(): Promise<void> {
    if (this.probing && Date.now() < this.probing.freshUntil) return this.probing.answer;
    const probing = { answer: this.readLoad(), freshUntil: Number.POSITIVE_INFINITY };
    this.probing = probing;
    return probing.answer.then(() => {
      probing.freshUntil = Date.now() + FRESH_MS;
    });
  }

  private async readLoad(): Promise<void> {
    try {
      this.load = await probeServer(this.address);
      this.heldAtProbe = this.held;
      this.probeFault = null;
    } catch (error) {
      this.load = null;
      this.probeFault = faultOf(error);
    }
  }

  /** Takes a place until the returned function is called. */
  hold(): () => void {
    this.held++;
    return () => this.held--;
  }

  noteSuccess(): void {
    this.sessionFault = null;
  }

  /** A session that ran to its end clears the record. One that merely began does not. */
  noteFinished(): void {
    this.failures = 0;
  }

  /** Leaves the server alone for a while: twice as long after each failure in a row. */
  noteFailure(fault: PoolFault | null): void {
    this.sessionFault = fault;
    this.restUntil = Date.now() + Math.min(BACKOFF_MS.longest, BACKOFF_MS.first * 2 ** this.failures++);
  }

  /** Of two servers with room, the one that has failed less comes first, and then the emptier. */
  static byPromise(a: PoolServer, b: PoolServer): number {
    const isSuspect = (server: PoolServer): number =>
      Number(server.failures > 0 && Date.now() < server.restUntil + BACKOFF_MS.longest);
    return isSuspect(a) - isSuspect(b) || b.free - a.free;
  }
}
