import { startWeb } from "@/server/api/start-web";
import { startMonitoring } from "@/server/jobs/start-monitoring";
import { startWorker } from "@/server/jobs/start-worker";
import { loadConfig } from "@/server/platform/config";
import { runUntilStopped } from "@/server/platform/run-until-stopped";

/** The web app, a worker and the scheduler. Resolves when a signal has stopped them. */
export async function serve(): Promise<void> {
  const config = loadConfig();
  await runUntilStopped(
    config,
    [startWeb, startMonitoring, startWorker],
    `Playproof is ready at ${config.publicUrl}`,
  );
}
