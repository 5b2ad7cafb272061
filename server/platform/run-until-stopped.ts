import type { Config } from "./config";
import { openPlatform } from "./open-platform";
import type { Platform } from "./platform";
import { claimScratchFolder } from "./scratch-folder";
import { spareMemory } from "./spare-memory";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const STOP_LIMIT_MS = 20_000;

type Part = (platform: Platform) => Promise<() => Promise<void>>;

/** Starts the parts in order, waits for a signal to stop, and stops them in the reverse order. */
export async function runUntilStopped(config: Config, parts: Part[], readyMessage: string): Promise<void> {
  // The listeners stay: npm forwards a Ctrl+C that the terminal has already sent, and that must not cut the stop short.
  const signalled = new Promise<void>((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, () => resolve());
  });
  spareMemory();
  const platform = await openPlatform(config);
  const stops = [platform.close, await claimScratchFolder()];
  try {
    for (const start of parts) stops.unshift(await start(platform));
    process.stdout.write(`${readyMessage}\n`);
    await signalled;
  } finally {
    // Exiting also kills the browser, if that is what hangs.
    setTimeout(() => process.exit(1), STOP_LIMIT_MS).unref();
    for (const stop of stops) {
      await stop().catch((err: unknown) => platform.log.error({ err }, "A part did not stop cleanly"));
    }
  }
}
