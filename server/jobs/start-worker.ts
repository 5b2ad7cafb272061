import type { Platform } from "@/server/platform/platform";
import { abandonReplay } from "@/server/services/replays/end-replay";
import { abandonRun } from "@/server/services/runs/end-run";
import { playReplay } from "./play-replay";
import { playRun } from "./play-run";
import { WarmBrowser } from "./warm-browser";

const HANDLERS = {
  run: { play: playRun, abandon: abandonRun },
  replay: { play: playReplay, abandon: abandonReplay },
};

/** Plays queued jobs until the returned function is called. Jobs under way then go back to the queue. */
export async function startWorker(platform: Platform): Promise<() => Promise<void>> {
  const browser = new WarmBrowser();
  const running = new Set<AbortController>();
  let stopping = false;

  const stopTaking = await platform.queue.work(platform.config.concurrency, {
    async play({ kind, workspaceId, id }, givenUp) {
      if (stopping) throw new Error("The worker is stopping.");
      // One for each job: a signal that lived as long as the worker would keep every job's listeners.
      const stop = new AbortController();
      running.add(stop);
      try {
        const signal = AbortSignal.any([stop.signal, givenUp]);
        await HANDLERS[kind].play({ platform, workspaceId, browser, signal }, id);
      } finally {
        running.delete(stop);
      }
    },
    async abandon({ kind, workspaceId, id }) {
      await HANDLERS[kind].abandon({ platform, workspaceId }, id);
    },
  });
  browser.get().catch((err: unknown) => platform.log.warn({ err }, "The browser did not start"));

  return async () => {
    stopping = true;
    const drained = stopTaking();
    for (const stop of running) stop.abort();
    await drained;
    await browser.close();
  };
}
