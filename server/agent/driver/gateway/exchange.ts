import type { EventEmitter } from "node:events";
import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { NETWORKS } from "@/core/checks/visit";
import { isPolledSocket, isWrite } from "@/core/network/writes";
import type { NetworkShape, PageEvents } from "../driver";
import {
  type Answer,
  type Cookie,
  MAX_ANSWER_BYTES,
  type PageRequest,
  type PageResponse,
  type Responder,
  type Stored,
  sameButForPort,
  TRANSFER_HEADER,
} from "../requests";
import { setCookieLine } from "./cookies";
import { isHtml, withPageScript } from "./document";
import { isShown } from "./request-kind";
import { decoded, MAX_KEPT_BYTES, plainHeaders, type Upstream } from "./upstream";

const MAX_SENT_BYTES = 64 * 2 ** 20;
const NO_CONTENT: Stored = { status: 204, headers: {}, body: Buffer.alloc(0) };

/** What all the exchanges of one page share. */
export interface Passage {
  events: EventEmitter<PageEvents>;
  upstream: Upstream;
  /** The one added last comes first. */
  responders: Responder[];
  shape: NetworkShape;
  isBlocked(url: string): boolean;
  /** Told as soon as an answer begins, or once it is known that none will. */
  onAnswer(exchange: Exchange): void;
}

export interface Asked extends Omit<PageRequest, "failure" | "response"> {
  headers: Record<string, string>;
  /** The browser is to be given these with the answer. */
  cookies: Cookie[];
}

async function readAll(stream: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new Error("It is too large.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** One request of a page, from the browser's asking to the end of its answer. */
export class Exchange {
  readonly request: PageRequest;
  answer: PageResponse | null = null;
  /** Why no answer came. */
  error: unknown;
  isDownload = false;
  private failure: PageRequest["failure"] = null;
  private body: Buffer = Buffer.alloc(0);
  private readonly url: URL;
  private readonly abandoned = new AbortController();

  constructor(
    private readonly passage: Passage,
    private readonly asked: Asked,
    private readonly response: ServerResponse,
  ) {
    const { headers: _, cookies: __, ...facts } = asked;
    const self = this;
    this.url = new URL(asked.url);
    this.request = {
      ...facts,
      get failure(): PageRequest["failure"] {
        return self.failure;
      },
      response: async () => this.answer,
    };
  }

  async run(incoming: IncomingMessage): Promise<void> {
    const { passage, request, response } = this;
    response.once("close", () => {
      if (!response.writableEnded) this.fail("given-up");
      passage.events.emit("requestEnded", request);
    });
    passage.events.emit("request", request);
    try {
      this.body = await readAll(incoming, MAX_SENT_BYTES);
      await this.route();
    } catch (error) {
      this.fail("failed", error);
    }
  }

  private fail(failure: PageRequest["failure"], error?: unknown): void {
    if (this.failure) return;
    this.failure = failure;
    this.error = error;
    this.abandoned.abort();
    // A browser asks again when a kept connection just closes, so it gets an answer that it cannot read.
    const { socket, headersSent } = this.response;
    if (headersSent) this.response.destroy();
    else socket?.end("HTTP/1.1 502 Failed\r\ncontent-length: 1\r\ncontent-length: 2\r\n\r\n");
    this.passage.onAnswer(this);
  }

  private async route(): Promise<void> {
    const { passage, request } = this;
    if (passage.isBlocked(request.url)) return this.fail("blocked");
    for (const responder of request.wasRedirected ? [] : passage.responders) {
      const reply = await responder(request, (headers) => this.fetch(headers).catch(() => null));
      if (reply === "network") break;
      if (typeof reply === "string") return this.fail(reply === "blocked" ? "blocked" : "failed");
      if (reply) return this.give(reply);
    }
    if (!isWrite(request) && !isPolledSocket(request.url)) return void (await this.forward());
    // No game can read the answer to a beacon, so none needs one sent.
    if (request.type === "ping") return this.give(NO_CONTENT);
    const failed = (error: unknown): Answer => {
      this.fail("failed", error);
      return { failed: true };
    };
    passage.events.emit("write", {
      method: request.method,
      url: request.url,
      origin: this.asked.headers.origin,
      body: this.body.toString(),
      send: () => this.forward(true).then(asAnswer, failed),
      pass: () => void this.forward(true).catch(failed),
      answer: (answer) => void this.giveRecorded(answer).catch(failed),
    });
  }

  private send(added: Record<string, string>, signal?: AbortSignal): Promise<IncomingMessage> {
    const { method, headers } = this.asked;
    const { body } = this;
    return this.passage.upstream.send(this.url, { method, headers: { ...headers, ...added }, body, signal });
  }

  private async fetch(added: Record<string, string>): Promise<Stored> {
    const incoming = await this.send(added, this.abandoned.signal);
    const headers = plainHeaders(incoming.headers);
    const body = await decoded(await readAll(incoming, MAX_KEPT_BYTES), headers);
    return { status: incoming.statusCode ?? 0, headers, body };
  }

  /** A write is seen through even if the page has left, since its answer is kept. Null for an answer that never ends. */
  private async forward(isWrite = false): Promise<PageResponse | null> {
    const { passage, response, request } = this;
    const { network } = passage.shape;
    const { bytesPerSecond = 0, latencyMs = 0 } = network ? NETWORKS[network] : {};
    if (latencyMs) await sleep(latencyMs);
    const incoming = await this.send({}, isWrite ? undefined : this.abandoned.signal);
    const status = incoming.statusCode ?? 0;
    const headers = plainHeaders(incoming.headers);
    if (request.navigates && !isShown(headers) && status < 300) {
      incoming.destroy();
      this.give({ status, headers, body: NO_CONTENT.body });
      return null;
    }
    if (request.navigates && isHtml(headers)) {
      const bytes = await readAll(incoming, MAX_KEPT_BYTES);
      passage.events.emit("downloaded", bytes.length);
      this.give({ status, headers, body: await decoded(bytes, headers) });
      return this.answer;
    }
    let chunks: Buffer[] | null = [];
    const body = async (): Promise<Buffer | null> =>
      chunks && decoded(Buffer.concat(chunks), headers).catch(() => null);
    this.begin({ status, headers, body }, headers);
    const pass = async (): Promise<void> => {
      let bytes = 0;
      for await (const chunk of incoming) {
        bytes += chunk.length;
        if (bytes > MAX_KEPT_BYTES) chunks = null;
        chunks?.push(chunk);
        if (bytesPerSecond) await sleep((1000 * chunk.length) / bytesPerSecond);
        passage.events.emit("data", request.url);
        passage.events.emit("downloaded", chunk.length);
        if (!this.failure && !response.write(chunk))
          await once(response, "drain", { signal: this.abandoned.signal });
      }
      response.end();
    };
    if (!headers["content-type"]?.includes("event-stream")) return pass().then(() => this.answer);
    pass().catch((error) => this.fail("failed", error));
    return null;
  }

  private begin(answer: PageResponse, headers: Record<string, string>, status = answer.status): void {
    this.answer = answer;
    if (this.failure) return;
    const cookies = [...this.asked.cookies.map(setCookieLine), ...(headers["set-cookie"]?.split("\n") ?? [])];
    // Each load must come here again, to be counted and answered. What the site says of HTTP/3 would lead around us.
    const { "alt-svc": _, "strict-transport-security": __, ...kept } = headers;
    const lines = Object.entries(kept).map(([name, value]) => [name, value.split("\n")]);
    this.response.writeHead(status, {
      ...Object.fromEntries(lines),
      "set-cookie": cookies,
      "cache-control": "no-store",
    });
    this.response.flushHeaders();
    this.passage.onAnswer(this);
  }

  private give(stored: Stored): void {
    const { status, headers } = stored;
    const { navigates } = this.request;
    this.isDownload = navigates !== null && status < 300 && !isShown(headers);
    if (this.isDownload) this.passage.events.emit("refused", "download", `Refused ${this.url.pathname}`);
    const isPage = navigates && isHtml(headers) && status !== 204 && !headers.location;
    const given = this.isDownload ? NO_CONTENT : isPage ? withPageScript(stored, this.url) : stored;
    const kept = Object.entries(given.headers).filter(([name]) => !TRANSFER_HEADER.test(name));
    this.begin(
      { status, headers, body: async () => stored.body },
      { ...Object.fromEntries(kept), "content-length": String(given.body.length) },
      given.status,
    );
    if (!this.failure) this.response.end(given.body);
  }

  private async giveRecorded(answer: Answer): Promise<void> {
    if ("failed" in answer) return this.fail("failed");
    const headers: Record<string, string> = {};
    const cookies = (answer.cookies ?? []).map((each) => ({
      name: "set-cookie",
      value: setCookieLine(each),
    }));
    for (const { name, value } of [...answer.headers, ...cookies]) {
      const key = name.toLowerCase();
      const line =
        key === "access-control-allow-origin" ? sameButForPort(value, this.asked.headers.origin) : value;
      headers[key] = key in headers ? `${headers[key]}\n${line}` : line;
    }
    this.give({ status: answer.status, headers, body: Buffer.from(answer.body, "base64") });
  }
}

async function asAnswer(response: PageResponse | null): Promise<Answer | null> {
  const body = await response?.body();
  if (!response || !body || body.length > MAX_ANSWER_BYTES) return null;
  const headers = Object.entries(response.headers).filter(([name]) => !TRANSFER_HEADER.test(name));
  return {
    status: response.status,
    headers: headers.map(([name, value]) => ({ name, value })),
    body: body.toString("base64"),
  };
}
