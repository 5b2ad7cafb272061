import type { AgentEvent } from "@/core/evidence/progress";
import type { RunAttempt } from "@/server/services/evidence/locations";
import { recordEvents, type StoredEvent } from "@/server/services/runs/record-events";
import type { Scope } from "@/server/services/scope";
import { ProgressThrottle } from "./progress-throttle";

// Actions come in bursts, and on PGlite each transaction holds up the agent.
const BATCH_MS = 400;

/** Stores what the agent says, in order, without ever making it wait. */
export class RunRecorder {
  private readonly lostRun = new AbortController();
  /** Aborted when the run is no longer this attempt's. */
  readonly lost = this.lostRun.signal;
  private readonly throttle: ProgressThrottle;
  private pending: StoredEvent[] = [];
  private writing = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly scope: Scope,
    private readonly run: RunAttempt,
  ) {
    this.throttle = new ProgressThrottle(scope.platform.config.progressIntervalMs, (progress) => {
      this.pending.push({ type: "progress", progress });
      this.flush();
    });
  }

  record(event: AgentEvent): void {
    if (this.closed || this.lost.aborted) return;
    if (event.type === "picture") this.scope.platform.bus.showPicture(this.run.id, event.jpeg);
    else if (event.type === "progress") this.throttle.push(event.progress);
    else {
      this.pending.push(event);
      this.timer ??= setTimeout(() => this.flush(), BATCH_MS);
    }
  }

  /** Resolves when everything recorded has been written. */
  close(): Promise<void> {
    this.closed = true;
    this.throttle.stop();
    this.flush();
    return this.writing;
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.writing = this.writing.then(() => this.write());
  }

  private async write(): Promise<void> {
    const batch = this.pending.splice(0);
    if (batch.length === 0) return;
    try {
      if (!(await recordEvents(this.scope, this.run, batch))) this.lostRun.abort();
    } catch (err) {
      // The report repeats these records, so the check is worth finishing without them.
      this.scope.platform.log.error({ err, runId: this.run.id }, "A run's events could not be stored");
    }
  }
}
