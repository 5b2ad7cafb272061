import type { CDPSession } from "playwright-core";
import type { PerformanceEvidence } from "@/core/evidence/evidence";
import type { Tab } from "../page/tab";

const SAMPLE_MS = 300;

/** Adds up a figure over the page's processes. */
async function total(tab: Tab, read: (session: CDPSession) => Promise<number>): Promise<number | null> {
  const sessions = new Set((await tab.frames.all()).map(({ session }) => session));
  const figures = await tab.answer(Promise.all([...sessions].map(read)).catch(() => null));
  return figures?.reduce((sum, figure) => sum + figure, 0) ?? null;
}

/** What the page's scripts hold once garbage is collected. */
export function liveHeapBytes(tab: Tab): Promise<number | null> {
  return total(tab, async (session) => {
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    return usedSize + (backingStorageSize ?? 0);
  });
}

function processorMs(tab: Tab): Promise<number | null> {
  return total(tab, async (session) => {
    await session.send("Performance.enable", { timeDomain: "threadTicks" }).catch(() => undefined);
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0);
  });
}

/** Lets the game run at the display's pace, drawing every frame, and times it on the real clock. */
export async function measurePerformance(tab: Tab, heapBefore: number | null): Promise<PerformanceEvidence> {
  const cpuBefore = await processorMs(tab);
  const [frameGapsMs = []] = (await tab.callAll("measureFrames", SAMPLE_MS)).sort(
    (a, b) => b.length - a.length,
  );
  const cpuAfter = await processorMs(tab);
  const heapAfter = await liveHeapBytes(tab);
  return {
    frameGapsMs,
    cpuMsPerFrame: cpuBefore !== null && cpuAfter ? (cpuAfter - cpuBefore) / (frameGapsMs.length + 1) : null,
    heapGrowthBytes: heapBefore !== null && heapAfter !== null ? heapAfter - heapBefore : null,
  };
}
