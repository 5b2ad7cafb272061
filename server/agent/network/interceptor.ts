import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, CDPSession } from "playwright-core";
import { isShunned } from "@/core/trackers";
import { isWrite, type Write } from "@/core/writes";
import type { Answer } from "./write-recording";

/** A write that the browser has not yet sent. If neither of these is called, it never is. */
export interface PausedWrite extends Write {
  /** Of the page that sends it. */
  origin?: string;
  /** Gives the answer, or null for one that cannot be kept. */
  send(): Promise<Answer | null>;
  answer(answer: Answer): void;
}

type Listener = (write: PausedWrite) => void;

interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: {
    method: string;
    url: string;
    headers: Record<string, string>;
    postDataEntries?: { bytes?: string }[];
  };
  responseErrorReason?: string;
  responseStatusCode?: number;
  responseHeaders?: { name: string; value: string }[];
}

const PATTERNS = [
  ...(["Document", "XHR", "Fetch", "Ping", "Other"] as const).map((resourceType) => ({ resourceType })),
  ...(["Image", "Script"] as const).map((resourceType) => ({ resourceType, urlPattern: "*=*" })),
];
const MAX_ANSWER_BYTES = 8 * 2 ** 20;
/** A new frame's first request can come before the news of the frame. */
const NEW_FRAME_MS = 200;
const NO_CONTENT: Answer = { status: 204, headers: [], body: "" };
/** These describe the transfer, not the decoded body that is kept. */
const TRANSFER_HEADER = /^(content-(encoding|length)|transfer-encoding|connection|keep-alive)$/i;

const interceptors = new WeakMap<Browser, Promise<Interceptor>>();

/**
 * Stops every write of a browser's games, and hands it to the tab that made it. It listens on the browser
 * itself: a page's own interception misses shared workers and what is sent on leaving, and turns off the cache.
 */
export class Interceptor {
  /** By the ids of a tab's context and frames. */
  private readonly listeners = new Map<string, Listener>();
  private readonly sent = new Map<string, (answer: Answer | null) => void>();

  private constructor(private readonly session: CDPSession) {}

  static of(browser: Browser): Promise<Interceptor> {
    const start = async (): Promise<Interceptor> => {
      const interceptor = new Interceptor(await browser.newBrowserCDPSession());
      interceptor.session.on("Fetch.requestPaused", (event) =>
        interceptor.take(event).catch(() => undefined),
      );
      await interceptor.session.send("Fetch.enable", { patterns: PATTERNS });
      return interceptor;
    };
    const interceptor = interceptors.get(browser) ?? start();
    interceptors.set(browser, interceptor);
    return interceptor;
  }

  /** For each of a tab's processes. */
  async listen(session: CDPSession, listener: Listener): Promise<void> {
    type Tree = { frame: { id: string }; childFrames?: Tree[] };
    const add = ({ frame, childFrames = [] }: Tree): void => {
      this.listeners.set(frame.id, listener);
      childFrames.forEach(add);
    };
    session.on("Page.frameAttached", ({ frameId }) => this.listeners.set(frameId, listener));
    const [{ targetInfo }, { frameTree }] = await Promise.all([
      session.send("Target.getTargetInfo"),
      session.send("Page.getFrameTree"),
      session.send("Page.enable"),
    ]);
    this.listeners.set(targetInfo.browserContextId ?? "", listener);
    add(frameTree);
  }

  forget(listener: Listener): void {
    for (const [id, known] of this.listeners) if (known === listener) this.listeners.delete(id);
  }

  /** A worker that outlives its frame has a target of its own, in the tab's context. */
  private async listenerOf(frameId: string): Promise<Listener | undefined> {
    const known = this.listeners.get(frameId);
    if (known) return known;
    const target = await this.session.send("Target.getTargetInfo", { targetId: frameId }).catch(() => null);
    if (!target) await sleep(NEW_FRAME_MS);
    return this.listeners.get(target?.targetInfo.browserContextId ?? frameId);
  }

  private async take(event: Paused): Promise<void> {
    const { requestId, request, resourceType } = event;
    if (event.responseStatusCode || event.responseErrorReason) return this.keepAnswer(event);
    const hostname = URL.parse(request.url)?.hostname ?? "";
    if (!isWrite(request) || isShunned(hostname)) return this.go(requestId);
    // No game can read the answer to a beacon, so none needs one sent.
    const listener = resourceType === "Ping" ? undefined : await this.listenerOf(event.frameId);
    if (!listener) return this.fulfil(event, NO_CONTENT);
    const parts = (request.postDataEntries ?? []).map(({ bytes = "" }) => Buffer.from(bytes, "base64"));
    listener({
      method: request.method,
      url: request.url,
      origin: request.headers.Origin,
      body: Buffer.concat(parts).toString(),
      send: () =>
        new Promise((resolve) => {
          this.sent.set(requestId, resolve);
          this.go(requestId, true).catch(() => this.sent.delete(requestId) && resolve(null));
        }),
      answer: (answer) => void this.fulfil(event, answer).catch(() => undefined),
    });
  }

  private async go(requestId: string, interceptResponse?: boolean): Promise<void> {
    await this.session.send("Fetch.continueRequest", { requestId, interceptResponse });
  }

  /** Read here, since a script often leaves the page at once, and the browser then forgets the answer. */
  private async keepAnswer(event: Paused): Promise<void> {
    const resolve = this.sent.get(event.requestId);
    this.sent.delete(event.requestId);
    resolve?.(await this.read(event).catch(() => null));
    await this.go(event.requestId);
  }

  private async read({
    requestId,
    responseStatusCode,
    responseHeaders = [],
  }: Paused): Promise<Answer | null> {
    if (!responseStatusCode) return { failed: true };
    const header = (wanted: string): string =>
      responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value ?? "";
    if (
      header("content-type").includes("event-stream") ||
      Number(header("content-length")) > MAX_ANSWER_BYTES
    )
      return null;
    const headers = responseHeaders.filter(({ name }) => !TRANSFER_HEADER.test(name));
    if (header("location") && responseStatusCode >= 300)
      return { status: responseStatusCode, headers, body: "" };
    const { body, base64Encoded } = await this.session.send("Fetch.getResponseBody", { requestId });
    const bytes = Buffer.from(body, base64Encoded ? "base64" : "utf8");
    return bytes.length > MAX_ANSWER_BYTES
      ? null
      : { status: responseStatusCode, headers, body: bytes.toString("base64") };
  }

  private async fulfil({ requestId, request }: Paused, answer: Answer): Promise<void> {
    if ("failed" in answer) {
      await this.session.send("Fetch.failRequest", { requestId, errorReason: "Failed" });
      return;
    }
    // A build has another port each time that it is served.
    const responseHeaders = answer.headers.map(({ name, value }) => ({
      name,
      value: /^access-control-allow-origin$/i.test(name)
        ? sameButForPort(value, request.headers.Origin)
        : value,
    }));
    await this.session.send("Fetch.fulfillRequest", {
      requestId,
      responseCode: answer.status,
      responseHeaders,
      body: answer.body,
    });
  }
}

function sameButForPort(allowed: string, origin = ""): string {
  const [was, now] = [allowed, origin].map((text) => text.replace(/:\d+$/, ""));
  return was === now ? origin : allowed;
}
