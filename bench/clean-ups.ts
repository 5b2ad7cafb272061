export type Defer = (cleanUp: () => unknown) => void;

/** Runs `work`, and then what it deferred, last first. Ctrl+C ends the work and not the clean-ups. */
export async function withCleanUps<T>(work: (defer: Defer) => Promise<T>): Promise<T> {
  const cleanUps: (() => unknown)[] = [];
  const interrupted = new Promise<never>((_, reject) => {
    for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => reject(new Error("Interrupted.")));
  });
  try {
    return await Promise.race([work((cleanUp) => cleanUps.unshift(cleanUp)), interrupted]);
  } finally {
    while (cleanUps.length > 0) await Promise.resolve().then(cleanUps.shift()).catch(console.error);
  }
}
