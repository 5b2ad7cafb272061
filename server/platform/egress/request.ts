import { once } from "node:events";
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { addressPolicy, canonicalHost } from "./address-policy";
import { connectFailure, EgressError } from "./failure";
import { pinnedLookup } from "./reach";
import { type Resolver, resolveHost, systemResolver } from "./resolve-host";

export interface Reach {
  allowPrivate: string[] | "all";
  resolver?: Resolver;
}

export interface Outbound {
  url: URL;
  method: "GET" | "HEAD" | "POST" | "PUT" | "PATCH";
  headers?: Record<string, string>;
  body?: Uint8Array | string;
  /** The rest of a longer answer is not read. */
  maxBytes?: number;
  limitMs?: number;
  /** Ends it early, as the time limit would. */
  signal?: AbortSignal;
}

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
  truncated: boolean;
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

/** The addresses of a URL's host that may be dialled. Rejects with an `EgressError` when there are none. */
export async function allowedAddresses(reach: Reach, url: URL): Promise<[string, ...string[]]> {
  const hostname = canonicalHost(url.hostname);
  const allows = addressPolicy(reach.allowPrivate);
  const addresses = await resolveHost(hostname, reach.resolver ?? systemResolver);
  const [first, ...rest] = addresses.filter((address) => allows({ hostname, port: portOf(url), address }));
  if (first) return [first, ...rest];
  const detail = `${url.host} is a private address. To reach it, start Playproof with PLAYPROOF_ALLOW_PRIVATE=${url.host}.`;
  throw new EgressError({ cause: "refused", detail });
}

/**
 * One request to an address that a user gave. It dials only what it checked, and follows no redirect.
 * Rejects with an `EgressError`, which names the host and never the path: that may be a secret.
 */
export async function guardedRequest(reach: Reach, outbound: Outbound): Promise<Answer> {
  const { url, method, body, maxBytes = 4096, limitMs = 10_000 } = outbound;
  const lookup = pinnedLookup(await allowedAddresses(reach, url));
  const deadline = AbortSignal.timeout(limitMs);
  const signal = outbound.signal ? AbortSignal.any([deadline, outbound.signal]) : deadline;
  const headers = { "user-agent": "Playproof", ...outbound.headers };
  const send = url.protocol === "https:" ? httpsRequest : httpRequest;
  const request = send(url, { method, headers, lookup, signal, agent: false });
  // Errors after the answer has begun also reach its stream, where they are caught.
  request.on("error", () => undefined);
  try {
    const [response] = (await once(request.end(body), "response", { signal })) as [IncomingMessage];
    return {
      status: response.statusCode ?? 0,
      headers: response.headers,
      ...(await read(response, maxBytes)),
    };
  } catch (error) {
    // Naming `deadline` here keeps it alive: `AbortSignal.any` holds its sources weakly.
    if (deadline.aborted || signal.aborted)
      throw new EgressError({ cause: "connect", detail: `${url.host} did not answer in time.` });
    const errors = (error instanceof AggregateError ? error.errors : [error]) as NodeJS.ErrnoException[];
    throw new EgressError(
      connectFailure(
        url.host,
        errors.map(({ code }) => code ?? "EIO"),
      ),
    );
  } finally {
    request.destroy();
  }
}

async function read(
  response: IncomingMessage,
  maxBytes: number,
): Promise<Pick<Answer, "body" | "truncated">> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) break;
  }
  return { body: Buffer.concat(chunks).subarray(0, maxBytes), truncated: size > maxBytes };
}

/** How long a `Retry-After` header asks for, which it gives in seconds or as a date. */
export function retryAfterMs(header = ""): number | undefined {
  const waitMs = /^[\d.]+$/.test(header.trim()) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(0, waitMs);
}

/** By shape, because the server and Next.js each have their own copy of the class. */
export function egressCauseOf(error: unknown): EgressError["failure"]["cause"] | undefined {
  return (error as Partial<EgressError> | null)?.failure?.cause;
}
