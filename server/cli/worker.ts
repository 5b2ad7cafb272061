import { startMonitoring } from "@/server/jobs/start-monitoring";
import { startWorker } from "@/server/jobs/start-worker";
import { loadConfig } from "@/server/platform/config";
import { runUntilStopped } from "@/server/platform/run-until-stopped";

/** A worker with no web app. It schedules and sends alerts too, so those go on while the web app is down. Resolves when a signal has stopped it. */
export async function work(): Promise<void> {
  const config = loadConfig();
  if (!config.databaseUrl) {
    throw new Error(
      "A separate worker needs PostgreSQL: set DATABASE_URL as on the server. With the built-in database, `playproof serve` has its own worker.",
    );
  }
  await runUntilStopped(config, [startMonitoring, startWorker], "The worker is ready.");
}
