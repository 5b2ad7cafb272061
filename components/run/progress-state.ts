import { PHASES, type Phase, type ProgressEvent } from "@/core/evidence/progress";
import type { PhaseResult } from "@/core/evidence/report";

export interface PhaseState {
  name: Phase;
  status: PhaseResult["status"] | "waiting" | "running";
  attempts: number;
  durationMs: number | null;
}

/** One list in order of `seq`, from lists that may overlap or arrive out of order. */
export function mergeEvents(...lists: ProgressEvent[][]): ProgressEvent[] {
  const bySeq = new Map(lists.flat().map((event) => [event.seq, event]));
  return [...bySeq.values()].sort((a, b) => a.seq - b.seq);
}

/** The number up to which nothing is missing, and so where to catch up from. */
export function unbrokenSeq(events: ProgressEvent[]): number {
  const gap = events.findIndex((event, index) => event.seq !== index + 1);
  return gap === -1 ? events.length : gap;
}

/** Where each phase stands. A phase that starts again, as after a restart, resets those that follow it. */
export function phaseStates(events: ProgressEvent[]): PhaseState[] {
  return PHASES.map((name, position) => {
    const reset = events.findLastIndex(
      ({ phase, status }) => status === "started" && PHASES.indexOf(phase) < position,
    );
    const own = events
      .slice(reset + 1)
      .filter(({ phase, status }) => phase === name && status !== "in_progress");
    const start = own.findLast(({ status }) => status === "started");
    const last = own.at(-1);
    if (!last) return { name, status: "waiting", attempts: 0, durationMs: null };
    if (last === start) return { name, status: "running", attempts: 1, durationMs: null };
    const status = last.status === "failed" ? "failed" : "completed";
    return { name, status, attempts: 1, durationMs: start ? last.elapsedMs - start.elapsedMs : null };
  });
}
