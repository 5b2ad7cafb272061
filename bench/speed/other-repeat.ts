import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Runs in another checkout, with that one's agent. It waits after each message, so that its parent can read the processor time.
const [url = "", folder = ""] = process.argv.slice(2);
const { runAgent, withBrowser } = await import(
  pathToFileURL(join(process.cwd(), "bench/games/agent-runner.ts")).href
);

async function pause(): Promise<void> {
  process.send?.("waiting");
  await once(process, "message");
}

await withBrowser(async (browser: () => Promise<unknown>) => {
  await runAgent(await browser(), url, join(folder, "first"));
  await pause();
  await runAgent(await browser(), url, join(folder, "repeat"), join(folder, "first"));
  await pause();
});
process.disconnect?.();
