/** The field that marks a message between the page script and a worker's script. The game never sees one. */
export const STEP = "__playproofStep";

export interface WorkerSettings {
  seed: number;
  epochMs: number;
  /** The page's virtual time when it made the worker. */
  startMs: number;
  /** Where the worker's own script is. */
  url: string;
  /** Threads that share memory wait on one another in real time, and keep the real clock. */
  keepsRealClock: boolean;
}

export interface Step {
  toMs: number;
  /** What it draws must reach the screen before it answers. */
  isLookedAt?: boolean;
}

export interface StepDone {
  ran: boolean;
  /** It has timers or frame callbacks left. */
  wantsFrames: boolean;
}
