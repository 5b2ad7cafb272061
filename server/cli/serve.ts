import { existsSync } from "node:fs";
import { join } from "node:path";
import { startWeb } from "@/server/api/start-web";
import { startMonitoring } from "@/server/jobs/start-monitoring";
import { startWorker } from "@/server/jobs/start-worker";
import { loadConfig } from "@/server/platform/config";
import { packageRoot } from "@/server/platform/package-root";
import { runUntilStopped } from "@/server/platform/run-until-stopped";
import { UsageError } from "./exit-status";

/** The web app, a worker and the scheduler. Resolves when a signal has stopped them. */
export async function serve(): Promise<void> {
  if (!existsSync(join(packageRoot(), ".next")))
    throw new UsageError(
      "This package is the command line alone. To serve, install Playproof from its repository.",
    );
  const config = loadConfig();
  await runUntilStopped(
    config,
    [startWeb, startMonitoring, startWorker],
    `Playproof is ready at ${config.publicUrl}`,
  );
}
