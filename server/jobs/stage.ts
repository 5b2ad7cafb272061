import type { Browser } from "playwright-core";
import type { EgressRoute, EvidenceReader, EvidenceWriter } from "@/server/agent/contract";
import { startEgressProxy } from "@/server/platform/egress/proxy";
import type { Scope } from "@/server/services/scope";
import { openTarget } from "./open-target";
import type { WarmBrowser } from "./warm-browser";

export interface JobContext extends Scope {
  browser: WarmBrowser;
  /** Aborted when the worker stops, or the queue gives the job to another. */
  signal: AbortSignal;
}

/** What the agent needs in order to open a game. */
interface Stage {
  browser: Browser;
  url: string;
  egress: EgressRoute;
}

/** Gives `play` a browser, the target's address and a proxy of its own, and clears them away afterwards. */
export async function withStage<T>(
  job: JobContext,
  target: string,
  play: (stage: Stage) => Promise<T>,
): Promise<T> {
  const browser = await job.browser.get();
  const { url, allowPrivate, close } = await openTarget(job, target);
  try {
    const egress = await startEgressProxy({ allowPrivate });
    try {
      return await play({ browser, url, egress });
    } finally {
      await egress.close();
    }
  } finally {
    await close();
  }
}

/** One folder of the evidence store, as the agent reads and writes it. */
export function evidenceIn({ platform: { store } }: Scope, folder: string): EvidenceWriter & EvidenceReader {
  return {
    write: (path, bytes) => store.write(`${folder}/${path}`, bytes),
    read: (path) => store.read(`${folder}/${path}`),
  };
}

/** A failure of ours, in words for the run's page. The log has the rest. */
export function ownFailure(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return `Playproof could not play the game, through no fault of the game's: ${message.slice(0, 400)}`;
}
