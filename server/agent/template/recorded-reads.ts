import type { Page, Request, Route } from "playwright-core";
import { isShunned } from "@/core/network/trackers";
import { isPolledSocket, isWrite } from "@/core/network/writes";
import { isExact, type Stored, withoutTransferHeaders } from "../page/asset-store";

/** The kinds of request whose answers depend on who is signed in. */
const CONVERSATION = /^(document|xhr|fetch)$/;
const MAX_BODY_BYTES = 2 ** 21;
const MAX_READS = 500;

function isRead(request: Request): boolean {
  return (
    request.method() === "GET" &&
    !isWrite({ method: "GET", url: request.url() }) &&
    !isPolledSocket(request.url())
  );
}

async function answerTo(request: Request): Promise<Stored | null> {
  const response = await request.response();
  if (!response) return null;
  const [status, headers] = [response.status(), await response.allHeaders()];
  const answer = (body: Buffer = Buffer.alloc(0)): Stored => ({
    status,
    headers: withoutTransferHeaders(headers),
    body,
  });
  if (status === 204 || (status >= 300 && status < 400)) return answer();
  // A game's large files are the asset store's to keep.
  const body = Number(headers["content-length"]) > MAX_BODY_BYTES ? undefined : await response.body();
  return body && body.length <= MAX_BODY_BYTES && isExact(body, headers) ? answer(body) : null;
}

/** What a page read while a template's steps ran. One address may give a sign-in first and a lobby later, so order counts. */
export class RecordedReads {
  private readonly answers = new Map<string, Promise<Stored | null>[]>();
  private left = MAX_READS;

  record(page: Page): void {
    page.on("request", (request) => {
      const url = URL.parse(request.url());
      if (!url?.protocol.startsWith("http") || isShunned(url.hostname) || !isRead(request)) return;
      // Playwright lets no redirected request be answered.
      if (!CONVERSATION.test(request.resourceType()) || request.redirectedFrom() || this.left-- <= 0) return;
      const earlier = this.answers.get(request.url()) ?? [];
      this.answers.set(request.url(), [...earlier, answerTo(request).catch(() => null)]);
    });
  }

  stop(): void {
    this.left = 0;
  }

  /** `counts` says how often this load of the page has asked for each address. */
  async answer(route: Route, counts: Map<string, number>): Promise<void> {
    const request = route.request();
    const recorded = (isRead(request) && this.answers.get(request.url())) || [];
    const index = counts.get(request.url()) ?? 0;
    counts.set(request.url(), index + 1);
    const answer = await (recorded[index] ?? recorded.at(-1));
    return answer ? route.fulfill(answer) : route.fallback();
  }
}
