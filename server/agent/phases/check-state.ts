import type { InteractionPlan } from "@/core/engine/plan";
import type { Evidence, Session, VisionEvidence } from "@/core/evidence/evidence";
import type { InputSchema } from "@/core/input/input-schema";
import type { GamePage } from "../page/game-page";
import type { OpenVisit } from "../template/first-pass";
import type { Guidance } from "../template/step-guide";
import type { TourPlan } from "../tour/take-tour";
import type { Sitting } from "./sitting";

/** What the phases after the load hand to one another. */
export interface CheckState {
  evidence: Evidence;
  sitting: Sitting | null;
  /** The run whose route is tried first. */
  previous: Session | null;
  /** The full check that a short proof may bear out. */
  lastFull?: Evidence;
  /** What a model found in that run. */
  earlierVision?: VisionEvidence;
  /** The model's moves have had their turn at finding a way in. */
  wasGuided?: boolean;
  inputSchema?: InputSchema;
  /** Null if the game's whole loop is not to be played. */
  tourPlan: TourPlan | null;
  plan: InteractionPlan | null;
  guidance: Guidance;
  /** The page that the load phase opened, until a template's steps or a short proof go on with it. */
  visit: OpenVisit | null;
  /** The page that a template's steps opened, if no other can be taken there. */
  stepsPage: GamePage | null;
  clip: string | null;
}
