import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

/** Runs `work` while one thread for each core spins. Threads cannot outlive the benchmark, as processes could. */
export async function onBusyMachine<T>(work: () => Promise<T>): Promise<T> {
  const spinners = Array.from(
    { length: availableParallelism() },
    () => new Worker("for (;;);", { eval: true }),
  );
  try {
    return await work();
  } finally {
    await Promise.all(spinners.map((spinner) => spinner.terminate()));
  }
}
