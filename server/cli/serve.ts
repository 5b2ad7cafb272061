import { startWeb } from "@/server/api/start-web";
import { startWorker } from "@/server/jobs/start-worker";
import { loadConfig } from "@/server/platform/config";
import { runUntilStopped } from "@/server/platform/run-until-stopped";

/** The web app and a worker. Resolves when a signal has stopped both. */
export async function serve(): Promise<void> {
  const config = loadConfig();
  await runUntilStopped(config, [startWeb, startWorker], `Playproof is ready at ${config.publicUrl}`);
}
