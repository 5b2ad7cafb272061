import type { EventEmitter } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { LINE_PATH } from "../../injected/line/messages";
import type { NetworkShape, PageEvents, PageOptions } from "../driver";
import type { PageRequest, Responder } from "../requests";
import { WaitingCookies } from "./cookies";
import { Exchange, type Passage } from "./exchange";
import type { Handlers } from "./listener";
import { matcherOf, typeOf } from "./request-kind";
import { relaySocket } from "./sockets";
import { plainHeaders, Upstream } from "./upstream";

/** A saved game's state is the largest thing that the page script answers with. */
const MAX_LINE_BYTES = 32 * 2 ** 20;

export interface GatewayHost {
  events: EventEmitter<PageEvents>;
  /** For the top of every document. */
  script(): string;
  /** A document's script has called in. */
  onLine(socket: WebSocket, query: URLSearchParams): void;
  /** The page's own document has been answered, after any redirects, or has failed. */
  onDocument(exchange: Exchange): void;
}

/**
 * Stands between one page and the egress proxy. It sees, answers and holds back the page's requests and
 * sockets, a worker's too, which neither Firefox nor WebKit can do through its own protocol.
 */
export class Gateway implements Handlers, Passage {
  readonly events: EventEmitter<PageEvents>;
  readonly upstream: Upstream;
  readonly responders: Responder[] = [];
  readonly cookies = new WaitingCookies();
  readonly isBlocked: (url: string) => boolean;
  shape: NetworkShape;
  /** The address of the page's own document, or of the one that it is going to. */
  pageUrl = "about:blank";
  private readonly lines = new WebSocketServer({ noServer: true, maxPayload: MAX_LINE_BYTES });
  private readonly redirects = new Set<string>();
  private readonly sockets = new Set<Duplex>();

  constructor(
    private readonly options: PageOptions,
    private readonly host: GatewayHost,
  ) {
    this.events = host.events;
    this.shape = options.shape;
    this.upstream = new Upstream(options.proxy);
    this.isBlocked = matcherOf(options.blockedUrls);
  }

  private headersFor(url: URL, request: IncomingMessage): Record<string, string> {
    const { locale, headers: own } = this.options;
    const headers = plainHeaders(request.headers);
    return {
      ...headers,
      "user-agent": `${headers["user-agent"]} Playproof`,
      "accept-language": locale,
      // Node 20 cannot unpack zstd.
      "accept-encoding": headers["accept-encoding"]?.replace(/,\s*zstd/, "") ?? "identity",
      ...(url.origin === own.origin && own.values),
    };
  }

  request(url: URL, request: IncomingMessage, response: ServerResponse): void {
    if (url.pathname.startsWith(LINE_PATH)) {
      response.writeHead(200, {
        "content-type": "text/javascript; charset=utf-8",
        "cache-control": "no-store",
        "cross-origin-resource-policy": "cross-origin",
      });
      response.end(this.host.script());
      return;
    }
    const { method = "GET" } = request;
    const headers = this.headersFor(url, request);
    const type = typeOf(url, method, headers);
    const destination = headers["sec-fetch-dest"];
    const isTop = destination ? destination === "document" : url.href === this.pageUrl.replace(/#.*/s, "");
    const navigates: PageRequest["navigates"] = type !== "document" ? null : isTop ? "page" : "frame";
    const cookies = this.cookies.take(url);
    if (cookies.length > 0)
      headers.cookie = [headers.cookie ?? [], cookies.map(({ name, value }) => `${name}=${value}`)]
        .flat()
        .join("; ");
    const asked = {
      ...{ url: url.href, method, type, navigates, headers, cookies, range: headers.range },
      wasRedirected: this.redirects.delete(url.href),
      asker: navigates === "page" ? "" : (headers.referer ?? this.pageUrl),
    } as const;
    void new Exchange(this, asked, response).run(request);
  }

  onAnswer(exchange: Exchange): void {
    const { request, answer } = exchange;
    const isRedirect = answer && answer.status >= 300 && answer.status < 400 && answer.headers.location;
    const next = isRedirect && URL.parse(isRedirect, request.url)?.href;
    if (next) this.redirects.add(next);
    if (request.navigates !== "page") return;
    if (next) this.pageUrl = next;
    else this.host.onDocument(exchange);
  }

  upgrade(url: URL, request: IncomingMessage, socket: Duplex, head: Buffer): void {
    if (url.pathname.startsWith(LINE_PATH)) {
      this.lines.handleUpgrade(request, socket, head, (line) => this.host.onLine(line, url.searchParams));
      return;
    }
    this.sockets.add(socket.once("close", () => this.sockets.delete(socket)));
    const headers = this.headersFor(url, request);
    relaySocket(this, { url: url.href.replace("http", "ws"), headers }, [request, socket, head]);
  }

  reshape(shape: NetworkShape): void {
    this.shape = shape;
    if (shape.cutsSockets) for (const socket of this.sockets) socket.destroy();
  }
}
