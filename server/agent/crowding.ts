import { availableParallelism, loadavg } from "node:os";

/** A check alone keeps about this many threads ready to run, for each core of a small machine. */
const OWN_LOAD = 1.5;
const MAX_STRETCH = 3;

/** How many times longer work takes because other programs want the processor too. 1 on Windows, which does not tell. */
export function crowding(): number {
  const [load = 0] = loadavg();
  return Math.min(MAX_STRETCH, Math.max(1, load / availableParallelism() / OWN_LOAD));
}
