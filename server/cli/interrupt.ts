import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const CLEAN_UP_LIMIT_MS = 8000;

/** Runs a command so that Ctrl-C aborts it and lets it clean up. Resolves to the exit status. */
export async function interruptible(command: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  let interrupted: number | undefined;
  for (const name of SIGNALS) {
    process.on(name, () => {
      // A terminal and npm each pass on the same Ctrl-C, so a repeat does not mean "hurry".
      if (interrupted) return;
      interrupted = 128 + constants.signals[name];
      controller.abort(new Error("Interrupted."));
      // On exit Playwright kills any browser that is still open.
      setTimeout(() => process.exit(interrupted), CLEAN_UP_LIMIT_MS);
    });
  }
  try {
    const status = await command(controller.signal);
    return interrupted ?? status;
  } catch (error) {
    if (!interrupted) throw error;
    process.stderr.write("Interrupted.\n");
    return interrupted;
  }
}
