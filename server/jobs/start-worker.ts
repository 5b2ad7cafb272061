import { OTHER_BROWSERS } from "@/core/checks/browsers";
import { programOf } from "@/server/platform/browser/webdriver/find";
import { OtherBrowserSource } from "@/server/platform/browser/webdriver/source";
import type { Platform } from "@/server/platform/platform";
import { abandonReplay } from "@/server/services/replays/end-replay";
import { abandonRun } from "@/server/services/runs/end-run";
import { openBrowsers } from "./open-browsers";
import { playRecording } from "./play-recording";
import { playReplay } from "./play-replay";
import { playRun } from "./play-run";

const HANDLERS = {
  run: { play: playRun, abandon: abandonRun },
  replay: { play: playReplay, abandon: abandonReplay },
};

/** Plays queued jobs until the returned function is called. Jobs under way then go back to the queue. */
export async function startWorker(platform: Platform): Promise<() => Promise<void>> {
  const browsers = openBrowsers(platform);
  // An operator who has set up a pool wants no game to run outside it.
  const installed = platform.pool.members.length > 0 ? [] : OTHER_BROWSERS.filter(programOf);
  const otherBrowsers = {
    firefox: new OtherBrowserSource("firefox"),
    webkit: new OtherBrowserSource("webkit"),
  };
  const running = new Set<AbortController>();
  let stopping = false;

  const stopTaking = await platform.queue.work(platform.config.concurrency, {
    browsers: installed,
    async play(job, givenUp) {
      if (stopping) throw new Error("The worker is stopping.");
      // One for each job: a signal that lived as long as the worker would keep every job's listeners.
      const stop = new AbortController();
      running.add(stop);
      try {
        const signal = AbortSignal.any([stop.signal, givenUp]);
        const interrupt = (reason: Error): void => stop.abort(reason);
        const context = {
          platform,
          workspaceId: job.workspaceId,
          browsers,
          otherBrowsers,
          signal,
          interrupt,
        };
        if (job.kind === "recording") await playRecording(context, job.id, job.gameId);
        else await HANDLERS[job.kind].play(context, job.id);
      } finally {
        running.delete(stop);
      }
    },
    async abandon({ kind, workspaceId, id }) {
      if (kind !== "recording") await HANDLERS[kind].abandon({ platform, workspaceId }, id);
    },
  });

  return async () => {
    stopping = true;
    const drained = stopTaking();
    for (const stop of running) stop.abort();
    await drained;
    await Promise.all([browsers, ...Object.values(otherBrowsers)].map((source) => source.close()));
  };
}
