import { setTimeout as sleep } from "node:timers/promises";
import type { Phase } from "@/core/evidence/progress";
import type { PhaseResult } from "@/core/evidence/report";
import { crowding } from "../crowding";
import type { Run } from "../run";

const MAX_ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 250;

/** Another way to do a phase's work, and why the last one was not enough. */
export interface Retry<Strategy> {
  strategy: Strategy;
  because: string;
}

export interface PhaseEnd {
  status: "completed" | "failed";
  message: string;
  picture?: string | null;
}

export interface PhasePlan<Strategy extends string> {
  name: Phase;
  opening: string;
  first: Strategy;
  /** Each attempt has the phase's whole time limit. */
  attempt(strategy: Strategy): Promise<Retry<Strategy> | null>;
  end(): Promise<PhaseEnd> | PhaseEnd;
}

/** Runs a phase with up to two retries, each after twice the pause and with the strategy that the last one asked for. */
export async function runPhase<Strategy extends string>(
  run: Run,
  results: PhaseResult[],
  plan: PhasePlan<Strategy>,
): Promise<void> {
  const { journal, host, limitsMs } = run;
  const result: PhaseResult = { name: plan.name, status: "failed", attempts: 0, durationMs: 0 };
  const startedAt = journal.elapsedMs;
  results.push(result);
  journal.begin(plan.name, plan.opening);
  let ending: PhaseEnd = { status: "failed", message: "Playproof could not finish this phase." };
  try {
    for (let strategy = plan.first; ; ) {
      // A busy machine must change how long a verdict takes, and not what it is.
      host.deadline.allow(limitsMs[plan.name] * crowding());
      host.deadline.check();
      result.attempts++;
      const retry = await plan.attempt(strategy);
      if (!retry || result.attempts === MAX_ATTEMPTS) break;
      strategy = retry.strategy;
      journal.decide(`Try again: ${strategy}`, retry.because);
      journal.doing(`${retry.because} Trying again: ${strategy}`, "thinking");
      await sleep(FIRST_BACKOFF_MS * 2 ** (result.attempts - 1));
    }
    ending = await plan.end();
  } finally {
    result.status = ending.status;
    result.durationMs = journal.elapsedMs - startedAt;
    journal.end(ending.status, ending.message, ending.picture ?? undefined);
  }
}
