import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Browser } from "playwright-core";
import { runAgent } from "@/bench/games/agent-runner";
import { serveBuild } from "@/server/platform/builds/serve-build";
import { samplePath } from "@/server/platform/samples";

/** Bytes, after a run and a garbage collection. */
export interface MemorySample {
  heap: number;
  resident: number;
  browser: number;
}

/** Checks the bundled sample again and again in one process and one browser, as a worker does. */
export async function measureMemory(
  browser: Browser,
  runs: number,
  scratch: string,
  isScheduled = false,
): Promise<MemorySample[]> {
  const build = await serveBuild(samplePath("working"));
  const samples: MemorySample[] = [];
  try {
    for (let run = 0; run < runs; run++) {
      const previous = run > 0 ? join(scratch, "memory-first") : undefined;
      const report = await runAgent(browser, build.url, join(scratch, run > 0 ? "memory" : "memory-first"), {
        previous,
        isScheduled,
      });
      // Checks that end early would make any memory look flat.
      if (report.verdict === "inconclusive")
        throw new Error(`Run ${run + 1} was inconclusive: ${report.summary}`);
      globalThis.gc?.();
      const { heapUsed, external, rss } = process.memoryUsage();
      samples.push({ heap: heapUsed + external, resident: rss, browser: await residentBytes(browser) });
      console.error(`[${run + 1}/${runs}] memory: ${(rss / 1e6).toFixed(0)} MB resident`);
    }
    return samples;
  } finally {
    await build.close();
  }
}

/** The sum over the browser's processes, or NaN where there is no `ps`. */
async function residentBytes(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return promisify(execFile)("ps", ["-o", "rss=", "-p", processInfo.map(({ id }) => id).join(",")]).then(
    ({ stdout }) => stdout.split("\n").reduce((sum, line) => sum + Number(line) * 1024, 0),
    () => Number.NaN,
  );
}
