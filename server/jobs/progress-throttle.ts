import type { Progress } from "@/core/evidence/progress";

/** Passes phase changes on at once, and of the `in_progress` events only the latest in each interval. */
export class ProgressThrottle {
  private held: Progress | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly intervalMs: number,
    private readonly send: (progress: Progress) => void,
  ) {
    // The hint stored when the run was queued may be only a moment old.
    this.closeGate();
  }

  push(progress: Progress): void {
    if (progress.status !== "in_progress") {
      // Sent later, a held event would describe a phase that has ended.
      this.held = undefined;
      this.send(progress);
      return;
    }
    this.held = progress;
    if (!this.timer) this.release();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private release(): void {
    this.timer = undefined;
    if (!this.held) return;
    this.send(this.held);
    this.held = undefined;
    this.closeGate();
  }

  private closeGate(): void {
    if (this.intervalMs > 0) this.timer = setTimeout(() => this.release(), this.intervalMs);
  }
}
