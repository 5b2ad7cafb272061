import type { Page, Request, Route } from "playwright-core";
import { isTracker } from "@/core/trackers";
import { isExact, type Stored, withoutTransferHeaders } from "../page/asset-store";
import { isSending, KeptBodies } from "./kept-bodies";

/** The kinds of request whose answers depend on who is signed in. */
const CONVERSATION = /^(document|xhr|fetch)$/;
const MAX_BODY_BYTES = 2 ** 21;
const MAX_EXCHANGES = 500;

function sends(request: Request): boolean {
  return isSending(request.method());
}

/** What is sent often has a time or a nonce in its query. */
function keyOf(method: string, url: string): string {
  return `${method} ${isSending(method) ? url.replace(/\?.*/, "") : url}`;
}

function wholeOf(request: Request): string {
  return `${request.method()} ${request.url()} ${request.postData()}`;
}

async function answerTo(request: Request, kept: KeptBodies): Promise<Stored | null> {
  const response = await request.response();
  if (!response) return null;
  const [status, headers] = [response.status(), await response.allHeaders()];
  const answer = (body: Buffer = Buffer.alloc(0)): Stored => ({
    status,
    headers: withoutTransferHeaders(headers),
    body,
  });
  if (status === 204 || (status >= 300 && status < 400)) return answer();
  const read = (): Promise<Buffer | undefined> => response.body().catch(() => undefined);
  if (sends(request)) return answer(kept.take(request.url()) ?? (await read()));
  // A game's large files are the asset store's to keep.
  const body = Number(headers["content-length"]) > MAX_BODY_BYTES ? undefined : await read();
  return body && body.length <= MAX_BODY_BYTES && isExact(body, headers) ? answer(body) : null;
}

/** Where one load of a page is in the recorded conversation. */
export class Cursor {
  readonly used = new Map<string, number>();
  /** The steps are being taken, so nothing that is sent may reach the server. */
  isLeading = true;
}

/**
 * What a page and its server said while a template's steps ran for real. Later pages are answered
 * from here, so a sign-in or a purchase reaches the server once, however many twins follow.
 */
export class Exchanges {
  /** The steps sent something that may have changed the server. */
  hasSent = false;
  /** They did so in a way that cannot be answered from a recording. */
  isLive = false;
  private readonly answers = new Map<string, Promise<Stored | null>[]>();
  /** What the steps sent, word for word. A later search for play that sends the same is answered from here too. */
  private readonly sent = new Set<string>();
  private count = 0;

  /** Records until the returned function is called. `isActing` says that the steps have begun. */
  async record(page: Page, isActing: () => boolean): Promise<() => void> {
    const kept = await KeptBodies.on(page);
    let isOn = true;
    page.on("request", (request) => {
      const url = URL.parse(request.url());
      if (!isOn || !url?.protocol.startsWith("http") || isTracker(url.hostname)) return;
      this.hasSent ||= sends(request) && isActing();
      // Such a redirect sends the form on, and Playwright lets no redirected request be answered.
      this.isLive ||= sends(request) && request.redirectedFrom() !== null;
      if (!CONVERSATION.test(request.resourceType()) || this.count++ >= MAX_EXCHANGES) return;
      if (request.redirectedFrom()) return;
      if (sends(request) && isActing()) this.sent.add(wholeOf(request));
      const key = keyOf(request.method(), request.url());
      this.answers.set(key, [...(this.answers.get(key) ?? []), answerTo(request, kept).catch(() => null)]);
    });
    page.on("websocket", (socket) =>
      socket.on("framesent", () => {
        if (isOn && isActing()) this.hasSent = this.isLive = true;
      }),
    );
    return () => {
      isOn = false;
    };
  }

  /** Answers in the recorded order. With `onlySent`, what merely reads goes to the real network. */
  async answer(route: Route, cursor: Cursor, onlySent: boolean): Promise<void> {
    const request = route.request();
    const key = keyOf(request.method(), request.url());
    const recorded = this.answers.get(key) ?? [];
    const index = cursor.used.get(key) ?? 0;
    cursor.used.set(key, index + 1);
    if (!sends(request)) {
      const answer = onlySent ? null : await (recorded[index] ?? recorded.at(-1));
      return answer ? route.fulfill(answer) : route.fallback();
    }
    if (index >= recorded.length && !cursor.isLeading && !this.sent.has(wholeOf(request)))
      return route.fallback();
    const answer = await (recorded[index] ?? recorded.at(-1));
    return answer ? route.fulfill(answer) : route.abort();
  }
}
