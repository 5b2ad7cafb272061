import type { InteractionOutcome } from "@/core/engine/plan";
import type { SnapshotNode } from "@/core/engine/snapshot";
import type { Sighting } from "@/core/healing/sighting";
import type { InteractionStep } from "@/core/template/steps";
import type { StepError } from "../engine/failure";
import type { StepDriver } from "../engine/step-driver";

export interface Try {
  error: StepError | null;
  /** There is one if the step found its target, whatever came of it. */
  sighting?: Sighting;
  /** The screen on which it acted, if it passed. */
  before?: SnapshotNode[];
}

export interface TryOptions {
  last?: Sighting;
  /** The fallback to begin with. The one that served last time, by default. */
  via?: string;
  /** In place of the step's own, of which a part has been spent. */
  timeoutMs?: number;
  onFound?(nodes: SnapshotNode[], sighting: Sighting): Promise<void>;
}

/** What the healer needs of whoever takes the steps. */
export interface StepTaker {
  driver: StepDriver;
  attempt(step: InteractionStep, outcome: InteractionOutcome, options?: TryOptions): Promise<Try>;
}
