import type { PerformanceEvidence } from "@/core/evidence/evidence";
import type { Tab } from "../page/tab";

const SAMPLE_MS = 300;

export function liveHeapBytes(tab: Tab): Promise<number | null> {
  return tab.answer(tab.page.meters.liveHeapBytes());
}

/** Lets the game run at the display's pace, drawing every frame, and times it on the real clock. */
export async function measurePerformance(tab: Tab, heapBefore: number | null): Promise<PerformanceEvidence> {
  const cpuBefore = await tab.answer(tab.page.meters.processorMs());
  const [frameGapsMs = []] = (await tab.callAll("measureFrames", SAMPLE_MS)).sort(
    (a, b) => b.length - a.length,
  );
  const cpuAfter = await tab.answer(tab.page.meters.processorMs());
  const heapAfter = await liveHeapBytes(tab);
  return {
    frameGapsMs,
    cpuMsPerFrame: cpuBefore !== null && cpuAfter ? (cpuAfter - cpuBefore) / (frameGapsMs.length + 1) : null,
    heapGrowthBytes: heapBefore !== null && heapAfter !== null ? heapAfter - heapBefore : null,
  };
}
