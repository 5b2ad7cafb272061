import { type Candidate, type FailureReason, hintFor, type StepFailure } from "@/core/engine/plan";

/** A step that the page would not let through. Anything else that is thrown is our own failure. */
export class StepError extends Error {
  constructor(
    readonly reason: FailureReason,
    message: string,
    readonly candidates: Candidate[] = [],
  ) {
    super(message);
  }

  failure(screenshot: string | null): StepFailure {
    const { reason, message, candidates } = this;
    return { reason, message, candidates, hint: hintFor(reason, candidates), screenshot };
  }
}
