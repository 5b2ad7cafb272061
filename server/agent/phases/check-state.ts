import type { Evidence, Session } from "@/core/evidence";
import type { InputSchema } from "@/core/input-schema";
import type { Sitting } from "./sitting";

/** What the phases after the load hand to one another. */
export interface CheckState {
  evidence: Evidence;
  sitting: Sitting | null;
  /** The run whose route is tried first. */
  previous: Session | null;
  inputSchema?: InputSchema;
  clip: string | null;
}
