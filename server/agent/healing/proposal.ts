import type { SnapshotNode } from "@/core/engine/snapshot";
import type { Patch } from "@/core/healing/patch";
import type { HealingContext } from "@/core/healing/settings";
import type { Sighting } from "@/core/healing/sighting";
import type { InteractionStep } from "@/core/template/steps";
import type { StepDriver } from "../engine/step-driver";

/** A patch before it is tied to its step. */
export interface Proposal extends Pick<Patch, "type" | "pattern" | "confidence" | "reason"> {
  change?: Patch["change"];
  insert?: InteractionStep;
  details: string[];
  /** What it turns the step toward. */
  node?: SnapshotNode;
}

/** A step that needs help, and what is known about it. */
export interface Trouble {
  driver: StepDriver;
  /** With its variables' values, and the patches that have helped so far. */
  step: InteractionStep;
  last: Sighting | undefined;
  context: HealingContext;
  isThrottled: boolean;
}
