import type { CDPSession } from "playwright-core";
import type { PageMeters } from "../driver";

export function metersOf(sessions: () => Promise<CDPSession[]>): PageMeters {
  const total = (read: (session: CDPSession) => Promise<number>) => async (): Promise<number | null> => {
    const figures = await Promise.all((await sessions()).map(read)).catch(() => null);
    return figures?.reduce((sum, figure) => sum + figure, 0) ?? null;
  };
  return {
    liveHeapBytes: total(async (session) => {
      await session.send("HeapProfiler.collectGarbage");
      const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
      return usedSize + (backingStorageSize ?? 0);
    }),
    bufferBytes: total(
      async (session) => (await session.send("Runtime.getHeapUsage")).backingStorageSize ?? 0,
    ),
    processorMs: total(async (session) => {
      await session.send("Performance.enable", { timeDomain: "threadTicks" }).catch(() => undefined);
      const { metrics } = await session.send("Performance.getMetrics");
      return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0);
    }),
    async watchCode() {
      for (const session of await sessions()) {
        await session.send("Profiler.enable");
        // Counting calls would keep the game's code from being optimised.
        await session.send("Profiler.startPreciseCoverage", { callCount: false, detailed: true });
      }
    },
    async takeCodeRun() {
      // A frame in a process of its own came after the watch began, and has nothing to give.
      const taken = await Promise.allSettled(
        (await sessions()).map((session) => session.send("Profiler.takePreciseCoverage")),
      );
      return taken.flatMap((answer) => (answer.status === "fulfilled" ? answer.value.result : []));
    },
  };
}
