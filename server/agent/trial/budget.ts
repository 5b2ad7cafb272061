import { Interruption } from "../interruptions";

/** Work, counted so that it comes to the same on a busy machine as on a quiet one. */
export interface Work {
  trials: number;
  /** Of game time. Playing a known way again costs none. */
  frames: number;
}

const UNLIMITED: Work = { trials: Number.POSITIVE_INFINITY, frames: Number.POSITIVE_INFINITY };

/** How much more a search may do. */
export class Budget {
  private left = UNLIMITED;

  /** Limits the work, and then lifts the limit again. */
  async within<T>(allowed: Partial<Work>, work: () => Promise<T>): Promise<T> {
    this.left = { ...UNLIMITED, ...allowed };
    return work().finally(() => {
      this.left = UNLIMITED;
    });
  }

  spend({ trials, frames }: Work): void {
    this.left = { trials: this.left.trials - trials, frames: this.left.frames - frames };
  }

  check(): void {
    if (this.left.trials <= 0 || this.left.frames <= 0)
      throw new Interruption("budget-spent", "The search used all its trials or game time.");
  }
}
