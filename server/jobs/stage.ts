import type { Browser } from "playwright-core";
import type { OtherBrowser } from "@/core/checks/browsers";
import { isBrowser } from "@/core/checks/variants";
import type { BrowserLoan, EgressRoute, EvidenceReader, EvidenceWriter } from "@/server/agent/contract";
import type { BrowserSource } from "@/server/platform/browser/source";
import type { WebDriverBrowser } from "@/server/platform/browser/webdriver/browser";
import { isPicture } from "@/server/services/evidence/locations";
import type { Scope } from "@/server/services/scope";
import { type OpenTarget, openTarget, type Playable } from "./open-target";

/** How long a play whose browser has gone gets to end by itself. */
const UNWIND_MS = 5000;

export interface JobContext extends Scope {
  browsers: BrowserSource;
  otherBrowsers: Record<OtherBrowser, BrowserSource<WebDriverBrowser>>;
  /** Aborted when the worker stops, the browser is lost, or the queue gives the job to another. */
  signal: AbortSignal;
  /** Gives the job back to the queue, to be tried again. */
  interrupt(reason: Error): void;
}

/** What the agent needs in order to open a game. */
interface Stage {
  browser: Browser | WebDriverBrowser;
  url: string;
  egress: EgressRoute;
  inChromium?: BrowserLoan;
}

/** Gives `play` a browser, the target's address and a proxy of its own, and clears them away afterwards. */
export async function withStage<T>(
  job: JobContext,
  target: Playable,
  play: (stage: Stage, served: OpenTarget["served"]) => Promise<T>,
): Promise<T> {
  const { url, allowPrivate, served, close } = await openTarget(job, target);
  try {
    if (isBrowser(target.condition)) {
      // Each of its pages is a process, so the loss of one costs no other run anything.
      const { browser, egress, release } = await job.otherBrowsers[target.condition].lease({ allowPrivate });
      const inChromium: BrowserLoan = async (work) => {
        const lease = await job.browsers.lease({ allowPrivate }, job.signal);
        return work(lease).finally(lease.release);
      };
      return await play({ browser, url, egress, inChromium }, served).finally(release);
    }
    const { browser, egress, release } = await job.browsers.lease({ allowPrivate }, job.signal);
    const onLoss = (): void => job.interrupt(new Error("The browser was lost."));
    browser.once("disconnected", onLoss);
    try {
      return await unlessLost(browser, play({ browser, url, egress }, served));
    } finally {
      // The pages' own deaths may end the play before the event comes.
      if (!browser.off("disconnected", onLoss).isConnected()) onLoss();
      await release();
    }
  } finally {
    await close();
  }
}

/** Playwright leaves some calls unanswered when the browser goes, and one would hold the worker for an hour. */
function unlessLost<T>(browser: Browser, playing: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => void setTimeout(reject, UNWIND_MS, new Error("The browser was lost.")).unref();
    if (browser.isConnected()) browser.once("disconnected", giveUp);
    else giveUp();
    playing.then(resolve, reject).finally(() => browser.off("disconnected", giveUp));
  });
}

/** One folder of the evidence store, as the agent reads and writes it. */
export function evidenceIn(
  { platform: { store } }: Scope,
  folder: string,
  { withoutPictures = false } = {},
): EvidenceWriter & EvidenceReader {
  return {
    async write(path, bytes) {
      if (!(withoutPictures && isPicture(path))) await store.write(`${folder}/${path}`, bytes);
    },
    read: (path) => store.read(`${folder}/${path}`),
  };
}

/** A failure of ours, in words for the run's page. The log has the rest. */
export function ownFailure(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return `Playproof could not play the game, through no fault of the game's: ${message.slice(0, 400)}`;
}
