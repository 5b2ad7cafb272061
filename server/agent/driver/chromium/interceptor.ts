import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, CDPSession } from "playwright-core";
import { isShunned } from "@/core/network/trackers";
import { isPolledSocket, isWrite } from "@/core/network/writes";
import {
  type Answer,
  type Cookie,
  MAX_ANSWER_BYTES,
  type PausedWrite,
  sameButForPort,
  TRANSFER_HEADER,
} from "../requests";

type Listener = (write: PausedWrite) => void;

interface Owner {
  listener: Listener;
  browserContextId?: string;
}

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
/** A new frame's first request can come before the news of the frame. */
const NEW_FRAME_MS = 200;
const NO_CONTENT: Answer = { status: 204, headers: [], body: "" };

const interceptors = new WeakMap<Browser, Promise<Interceptor>>();

/**
 * Stops every write of a browser's games, and hands it to the tab that made it. It listens on the browser
 * itself: a page's own interception misses shared workers and what is sent on leaving, and turns off the cache.
 */
export class Interceptor {
  /** By the ids of a tab's context and frames. */
  private readonly owners = new Map<string, Owner>();
  private readonly sent = new Map<string, (answer: Answer | null) => Promise<void>>();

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
    const owner: Owner = { listener };
    type Tree = { frame: { id: string }; childFrames?: Tree[] };
    const add = ({ frame, childFrames = [] }: Tree): void => {
      this.owners.set(frame.id, owner);
      childFrames.forEach(add);
    };
    session.on("Page.frameAttached", ({ frameId }) => this.owners.set(frameId, owner));
    const [{ targetInfo }, { frameTree }] = await Promise.all([
      session.send("Target.getTargetInfo"),
      session.send("Page.getFrameTree"),
      session.send("Page.enable"),
    ]);
    owner.browserContextId = targetInfo.browserContextId;
    this.owners.set(owner.browserContextId ?? "", owner);
    add(frameTree);
  }

  forget(listener: Listener): void {
    for (const [id, owner] of this.owners) if (owner.listener === listener) this.owners.delete(id);
  }

  /** A worker that outlives its frame has a target of its own, in the tab's context. */
  private async ownerOf(frameId: string): Promise<Owner | undefined> {
    const known = this.owners.get(frameId);
    if (known) return known;
    const target = await this.session.send("Target.getTargetInfo", { targetId: frameId }).catch(() => null);
    if (!target) await sleep(NEW_FRAME_MS);
    return this.owners.get(target?.targetInfo.browserContextId ?? frameId);
  }

  private async take(event: Paused): Promise<void> {
    const { requestId, request, resourceType } = event;
    if (event.responseStatusCode || event.responseErrorReason) return this.keepAnswer(event);
    const hostname = URL.parse(request.url)?.hostname ?? "";
    if (!(isWrite(request) || isPolledSocket(request.url)) || isShunned(hostname)) return this.go(requestId);
    // No game can read the answer to a beacon, so none needs one sent.
    const owner = resourceType === "Ping" ? undefined : await this.ownerOf(event.frameId);
    if (!owner) return this.fulfil(event, NO_CONTENT);
    const parts = (request.postDataEntries ?? []).map(({ bytes = "" }) => Buffer.from(bytes, "base64"));
    owner.listener({
      method: request.method,
      url: request.url,
      origin: request.headers.Origin,
      body: Buffer.concat(parts).toString(),
      send: () => this.send(requestId, owner).catch(() => null),
      pass: () => void this.go(requestId).catch(() => undefined),
      answer: (answer) => void this.fulfil(event, answer, owner).catch(() => undefined),
    });
  }

  /** The browser shows no `Set-Cookie` here, so what an answer did is read from the jar. */
  private async send(requestId: string, { browserContextId }: Owner): Promise<Answer | null> {
    const jar = async (): Promise<Cookie[]> =>
      (await this.session.send("Storage.getCookies", { browserContextId })).cookies;
    const before = await jar();
    return new Promise<Answer | null>((resolve, reject) => {
      this.sent.set(requestId, async (answer) => {
        const after = await jar().catch(() => before);
        resolve(answer && { ...answer, cookies: changedCookies(before, after) });
      });
      this.go(requestId, true).catch(reject);
    }).finally(() => this.sent.delete(requestId));
  }

  private async go(requestId: string, interceptResponse?: boolean): Promise<void> {
    await this.session.send("Fetch.continueRequest", { requestId, interceptResponse });
  }

  /** Read here, since a script often leaves the page at once, and the browser then forgets the answer. */
  private async keepAnswer(event: Paused): Promise<void> {
    await this.sent.get(event.requestId)?.(await this.read(event).catch(() => null));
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

  private async fulfil({ requestId, request }: Paused, answer: Answer, owner?: Owner): Promise<void> {
    if ("failed" in answer) {
      await this.session.send("Fetch.failRequest", { requestId, errorReason: "Failed" });
      return;
    }
    const { cookies = [] } = answer;
    if (cookies.length > 0)
      await this.session.send("Storage.setCookies", { cookies, browserContextId: owner?.browserContextId });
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

function changedCookies(before: Cookie[], after: Cookie[]): Cookie[] {
  const isSame = (a: Cookie, b: Cookie): boolean =>
    a.name === b.name && a.domain === b.domain && a.path === b.path;
  return [
    ...after.filter((cookie) => before.find((old) => isSame(old, cookie))?.value !== cookie.value),
    // One that expired long ago takes its twin with it.
    ...before
      .filter((old) => !after.some((cookie) => isSame(old, cookie)))
      .map((old) => ({ ...old, expires: 1 })),
  ];
}
