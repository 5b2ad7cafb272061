import type { RunSummary } from "../api/trpc";
import { isActive } from "../ui/status";

/** How often a list asks again: soon while one of its runs is under way. */
export function refreshInterval(runs: Pick<RunSummary, "status">[] = []): number {
  return runs.some(isActive) ? 2500 : 30_000;
}
