import type { Browser } from "playwright-core";
import type { Depth, ReplayResult, Report } from "@/core/evidence/report";
import type { Model } from "@/core/model/model";
import type { CheckOptions } from "@/server/agent/contract";
import { replayRun } from "@/server/agent/replay-run";
import { runCheck } from "@/server/agent/run-check";
import { launchBrowser } from "@/server/platform/browser/launch";
import { startEgressProxy } from "@/server/platform/egress/proxy";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";

interface AgentOptions extends Pick<CheckOptions, "signal" | "onEvent"> {
  previous?: string;
  /** As a schedule does: `previous` is the baseline too, and a short proof may do. */
  isScheduled?: boolean;
  model?: Model;
  depth?: Depth;
  budgetSeconds?: number;
}

/** One warm browser for a benchmark, started again if it dies. */
export async function withBrowser<T>(work: (browser: () => Promise<Browser>) => Promise<T>): Promise<T> {
  // Exiting this way lets Playwright kill the browser, which a signal alone would leave running.
  process.once("SIGINT", () => process.exit(130)).once("SIGTERM", () => process.exit(143));
  let current = launchBrowser();
  try {
    return await work(() => {
      current = current.then((browser) => (browser.isConnected() ? browser : launchBrowser()));
      return current;
    });
  } finally {
    await (await current).close();
  }
}

/** A check as a user gets it: the agent is given an address and nothing about the game. */
export async function runAgent(
  browser: Browser,
  url: string,
  folder: string,
  { previous, isScheduled, model, depth, budgetSeconds, signal, onEvent }: AgentOptions = {},
): Promise<Report> {
  const egress = await startEgressProxy({ allowPrivate: "all", loopbackOnly: true });
  try {
    const files = folderEvidence(folder);
    const earlier = previous ? folderEvidence(previous) : undefined;
    return await runCheck({
      browser,
      url,
      egress,
      files,
      model,
      depth,
      budgetSeconds,
      signal,
      onEvent,
      previous: earlier,
      ...(isScheduled && { baseline: earlier, lastFull: earlier }),
    });
  } finally {
    await egress.close();
  }
}

/** Plays the run that is saved in one folder again, and keeps the replay's evidence in another. */
export async function replayAgent(
  browser: Browser,
  url: string,
  saved: string,
  folder: string,
): Promise<ReplayResult> {
  const egress = await startEgressProxy({ allowPrivate: "all", loopbackOnly: true });
  try {
    return await replayRun({
      browser,
      url,
      egress,
      saved: folderEvidence(saved),
      files: folderEvidence(folder),
    });
  } finally {
    await egress.close();
  }
}
