import { createHash } from "node:crypto";
import { FILE_KINDS, type FileKind, type Footprint, fileKindOf } from "@/core/changes/footprint";
import type { Resource } from "@/core/evidence/evidence";
import { sdkAt } from "@/core/network/ad-sdks";
import { siteOf } from "@/core/network/site";
import { isShunned } from "@/core/network/trackers";
import { isPolledSocket } from "@/core/network/writes";
import type { EgressRoute } from "../contract";
import type { PageRequest, Responder, Stored } from "../driver/requests";
import type { OwnOrigin } from "./credentials";

const MAX_RESOURCES = 3000;
const MAX_URL_LENGTH = 2000;
/** Files past this total are downloaded again by each twin, and not kept in memory. */
const MAX_STORED_BYTES = 400 * 2 ** 20;
const TELLING_HEADERS =
  /^(content-(type|encoding|security-policy)|cross-origin-.*|access-control-allow-origin|permissions-policy|x-frame-options|x-content-type-options|x-playproof-miss)$/;

export function tellingOf(headers: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => TELLING_HEADERS.test(name)));
}

/** Servers mark a tag as weak, or add to it, when they pack a file on its way. */
export function validatorOf({ etag, "last-modified": modified }: Record<string, string>): string | undefined {
  return (etag?.replace(/^W\/|-(gzip|br)(?="$)/g, "") ?? modified)?.slice(0, 200);
}

export function isOutside({ asker, url }: PageRequest): boolean {
  return asker.startsWith("http") && siteOf(asker) !== siteOf(url);
}

function isWhole(status: number, headers: Record<string, string>, body: Buffer): boolean {
  return status !== 206 || headers["content-range"] === `bytes 0-${body.length - 1}/${body.length}`;
}

/** The browser gives nothing for a file that it read into a Blob, and gives all text back as UTF-8. */
export function isExact(body: Buffer, headers: Record<string, string>): boolean {
  const length = headers["content-encoding"] ? undefined : headers["content-length"];
  if (length !== undefined) return body.length === Number(length);
  return body.length > 0 && !/charset=(?!utf-8)/i.test(headers["content-type"] ?? "");
}

function isPacked(url: string, headers: Record<string, string>, body: Buffer | null): boolean {
  // The browser gives a script back as text, which leaves only the first byte of gzip's mark whole.
  const isGzip = body?.[0] === 0x1f && (body[1] ?? 0) >= 0x80;
  return !headers["content-encoding"] && (isGzip || /\.(br|gz)$/.test(new URL(url).pathname));
}

function answerFor({ status, headers, body }: Stored, range: string | undefined): Stored {
  const match = status === 200 && range ? /^bytes=(\d+)-(\d*)$/.exec(range) : null;
  if (!match) return { status, headers, body };
  const start = Number(match[1]);
  const part = body.subarray(start, match[2] ? Number(match[2]) + 1 : undefined);
  const contentRange = `bytes ${start}-${start + part.length - 1}/${body.length}`;
  return { status: 206, headers: { ...headers, "content-range": contentRange }, body: part };
}

/** Every file that a run's pages ask for. Twins are served from here, so each is downloaded once. */
export class AssetStore {
  private readonly known = new Map<string, Resource>();
  private readonly stored = new Map<string, Stored | "failed">();
  private readonly downloads = new Map<string, { by: PageRequest; done: Promise<void>; end: () => void }>();
  private readonly served = new WeakSet<PageRequest>();
  /** Files whose bytes the browser would not give back, and the requests that then fetched them itself. */
  private readonly unreadable = new Set<string>();
  private readonly fetched = new WeakMap<PageRequest, Buffer>();
  private storedBytes = 0;

  constructor(
    private readonly ownOrigin: OwnOrigin,
    private readonly egress?: EgressRoute,
  ) {}

  get resources(): Resource[] {
    return [...this.known.values()];
  }

  /** One hash for each kind of file that has come so far. */
  get digests(): Footprint["files"] {
    const hashOf = (kind: FileKind): string => {
      const own = this.resources.filter(
        (file) => fileKindOf(file) === kind && !file.method && file.state === "loaded",
      );
      const marks = new Set(own.map(({ sha256, validator }) => sha256 ?? validator));
      return createHash("sha256")
        .update([...marks].sort().join())
        .digest("hex")
        .slice(0, 16);
    };
    return Object.fromEntries(FILE_KINDS.map((kind) => [kind, hashOf(kind)]));
  }

  get hasStalled(): boolean {
    return this.resources.some(({ state }) => state === "stalled");
  }

  isStalled(url: string): boolean {
    return this.known.get(url)?.state === "stalled";
  }

  storedAt(url: string): Stored | undefined {
    const stored = this.stored.get(url);
    return stored !== "failed" && stored?.status === 200 ? stored : undefined;
  }

  /** Drops remembered failures and files, so that the next page asks the server again. */
  forgetAnswers(): void {
    this.stored.clear();
    this.storedBytes = 0;
  }

  /** The browser asks for some addresses that Node cannot parse, as with a space in the host. Audits parse every one. */
  private remember(url: string, resource: Resource): void {
    const hasRoom = this.known.size < MAX_RESOURCES || this.known.has(url);
    if (hasRoom && URL.canParse(resource.url)) this.known.set(url, resource);
  }

  private note(request: PageRequest, facts: Partial<Resource> & Pick<Resource, "state">): Resource {
    const url = request.url;
    const resource: Resource = {
      url: url.slice(0, MAX_URL_LENGTH),
      type: request.type,
      ...(request.method !== "GET" && { method: request.method }),
      outside: this.known.get(url)?.outside ?? isOutside(request),
      status: null,
      bytes: 0,
      sha256: null,
      headers: {},
      ...facts,
    };
    this.remember(url, resource);
    return resource;
  }

  noteUnanswered(request: PageRequest, state: "stalled" | "withheld"): void {
    if (!this.known.has(request.url)) this.note(request, { state });
  }

  noteSocketFailure(url: string, pageUrl: string): void {
    if (!pageUrl.startsWith("http")) return;
    const facts = { type: "websocket", status: null, bytes: 0, sha256: null, headers: {} };
    const outside = siteOf(url) !== siteOf(pageUrl);
    this.remember(url, {
      ...facts,
      url: url.slice(0, MAX_URL_LENGTH),
      outside,
      state: this.failureState(url),
    });
  }

  private noteStarted(request: PageRequest): void {
    if (request.method !== "GET" || this.downloads.has(request.url)) return;
    let end = (): void => undefined;
    const done = new Promise<void>((resolve) => {
      end = resolve;
    });
    this.downloads.set(request.url, { by: request, done, end });
  }

  /** The request is over, or its page is; another page may now ask for the file. */
  release(request: PageRequest): void {
    const download = this.downloads.get(request.url);
    if (download?.by !== request) return;
    this.downloads.delete(request.url);
    download.end();
  }

  private failureState(url: string): Resource["state"] {
    const hostname = URL.parse(url)?.hostname ?? "";
    const cause = this.egress?.failureFor(hostname)?.cause;
    if (isShunned(hostname) || cause === "refused") return "blocked";
    return cause === "offline" ? "offline" : "failed";
  }

  /** Resolves to the file's record if this request was news, as an answer from the store is not. */
  async noteEnded(request: PageRequest): Promise<Resource | null> {
    try {
      if (this.served.has(request)) return null;
      const { failure } = request;
      const response = await request.response();
      const status = response?.status ?? null;
      // The page itself gave up, as it does on leaving. A refused script reports the same error.
      if (failure === "given-up" && (status ?? 0) < 400) return null;
      if (!response || status === null || (failure && status < 400)) {
        if (request.method === "GET") this.stored.set(request.url, "failed");
        const isBlocked = failure === "blocked" || sdkAt(request.url);
        return this.note(request, {
          state: isBlocked ? "blocked" : failure === "offline" ? "offline" : this.failureState(request.url),
        });
      }
      const { headers } = response;
      const redirected = status >= 300 && status < 400;
      const bodiless = redirected || status >= 400 || status === 204;
      const read = bodiless ? Buffer.alloc(0) : (this.fetched.get(request) ?? (await response.body()));
      const body = bodiless || this.fetched.has(request) || (read && isExact(read, headers)) ? read : null;
      if (!body) this.unreadable.add(request.url);
      if (body && !redirected && request.method === "GET" && isWhole(status, headers, body)) {
        this.store(request.url, { status: status === 206 ? 200 : status, headers, body });
      }
      const mistyped =
        request.type === "script" && /^\s*<(!doctype|html)/i.test(body?.toString("utf8", 0, 100) ?? "");
      const failed = headers["x-playproof-egress"] ? this.failureState(request.url) : "failed";
      // What Playproof fetched for the page, it has unpacked. The browser's own request shows how the file is served.
      const asServed = this.fetched.has(request) ? this.known.get(request.url) : undefined;
      const packed = asServed ? asServed.packed : status === 200 && isPacked(request.url, headers, read);
      return this.note(request, {
        state: status >= 400 ? failed : mistyped ? "mistyped" : "loaded",
        ...(packed && { packed: true }),
        ...(sdkAt(request.url) && { standIn: true }),
        status,
        bytes: body?.length ?? 0,
        sha256: body?.length && status === 200 ? createHash("sha256").update(body).digest("hex") : null,
        headers: asServed?.headers ?? tellingOf(headers),
        validator: validatorOf(headers),
      });
    } catch {
      // The page closed while its answer was being read.
      return null;
    } finally {
      this.release(request);
    }
  }

  private store(url: string, { status, headers, body }: Stored): void {
    if (this.stored.has(url) || this.storedBytes + body.length > MAX_STORED_BYTES) return;
    this.storedBytes += body.length;
    const { "content-range": _, ...whole } = headers;
    this.stored.set(url, { status, headers: whole, body });
  }

  /** Answers for these addresses, and leaves their records as the server made them. */
  standIn(urls: string[], answer: Stored): Responder {
    return (request) => {
      if (!urls.includes(request.url)) return undefined;
      this.served.add(request);
      return answer;
    };
  }

  /** Answers a twin's request from the store, after any download of the file that is under way. */
  readonly serve: Responder = async (request, fetch) => {
    const { url } = request;
    if (request.method !== "GET" || isPolledSocket(url)) return "network";
    while (!this.stored.has(url)) {
      const download = this.downloads.get(url);
      if (download && download.by !== request) {
        await download.done;
        continue;
      }
      this.noteStarted(request);
      const fetched = this.unreadable.has(url) ? await fetch(this.ownOrigin.headersFor(url)) : null;
      if (fetched) this.fetched.set(request, fetched.body);
      return fetched ?? "network";
    }
    this.served.add(request);
    const stored = this.stored.get(url);
    return stored && stored !== "failed" ? answerFor(stored, request.range) : "failed";
  };
}
