import type { Page, Request, Route } from "playwright-core";
import { isExact, type Stored, withoutTransferHeaders } from "../page/asset-store";
import { isTracker } from "../page/trackers";

/** The kinds of request whose answers depend on who is signed in. */
const CONVERSATION = /^(document|xhr|fetch)$/;
const MAX_BODY_BYTES = 2 ** 21;
const MAX_EXCHANGES = 500;

function sends(request: Request): boolean {
  return !/^(GET|HEAD|OPTIONS)$/.test(request.method());
}

/** What is sent often has a time or a nonce in its query. */
function keyOf(request: Request): string {
  return `${request.method()} ${sends(request) ? request.url().replace(/\?.*/, "") : request.url()}`;
}

async function answerTo(request: Request): Promise<Stored | null> {
  const response = await request.response();
  if (!response) return null;
  // A game's large files are the asset store's to keep.
  if (Number(response.headers()["content-length"]) > MAX_BODY_BYTES && !sends(request)) return null;
  const [status, headers] = [response.status(), await response.allHeaders()];
  const isEmpty = status === 204 || (status >= 300 && status < 400);
  // The browser forgets a body once its page has moved on.
  const body = isEmpty ? Buffer.alloc(0) : await response.body().catch(() => null);
  const isKept = isEmpty || (body !== null && body.length <= MAX_BODY_BYTES && isExact(body, headers));
  if (!isKept && !sends(request)) return null;
  return { status, headers: withoutTransferHeaders(headers), body: body ?? Buffer.alloc(0) };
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
  private count = 0;

  /** Records until the returned function is called. `isActing` says that the steps have begun. */
  record(page: Page, isActing: () => boolean): () => void {
    let isOn = true;
    page.on("request", (request) => {
      if (!isOn || !request.url().startsWith("http") || isTracker(new URL(request.url()).hostname)) return;
      this.hasSent ||= sends(request) && isActing();
      // Such a redirect sends the form on, and Playwright lets no redirected request be answered.
      this.isLive ||= sends(request) && request.redirectedFrom() !== null;
      if (!CONVERSATION.test(request.resourceType()) || this.count++ >= MAX_EXCHANGES) return;
      if (request.redirectedFrom()) return;
      const key = keyOf(request);
      this.answers.set(key, [...(this.answers.get(key) ?? []), answerTo(request).catch(() => null)]);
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
    const key = keyOf(request);
    const recorded = this.answers.get(key) ?? [];
    const index = cursor.used.get(key) ?? 0;
    cursor.used.set(key, index + 1);
    if (!sends(request)) {
      const answer = onlySent ? null : await (recorded[index] ?? recorded.at(-1));
      return answer ? route.fulfill(answer) : route.fallback();
    }
    if (index >= recorded.length && !cursor.isLeading) return route.fallback();
    const answer = await (recorded[index] ?? recorded.at(-1));
    return answer ? route.fulfill(answer) : route.abort();
  }
}
