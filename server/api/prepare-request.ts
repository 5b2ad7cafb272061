import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Config } from "@/server/platform/config";
import { CLIENT_ADDRESS_HEADER, PAGE_PATH_HEADER } from "./request";

const MAX_BODY_BYTES = 256 * 1024;

/** Adds the headers that the app relies on. False when the request has been refused instead. */
export function prepareRequest(config: Config, request: IncomingMessage, response: ServerResponse): boolean {
  const { headers } = request;
  const refusal = refusalOf(request);
  if (refusal) {
    response.writeHead(refusal.status, { connection: "close" }).end(refusal.reason);
    return false;
  }
  // Only the last entry was written by our own proxy; the client can make up the rest.
  const forwarded = config.trustProxy
    ? String(headers["x-forwarded-for"] ?? "")
        .split(",")
        .at(-1)
        ?.trim()
    : "";
  headers[CLIENT_ADDRESS_HEADER] = forwarded || request.socket.remoteAddress;
  headers[PAGE_PATH_HEADER] = pathOf(request);

  // Next.js reads the nonce from the request, and puts it on its scripts.
  const policy = contentPolicy(randomBytes(16).toString("base64"));
  headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
  response.setHeader("cross-origin-resource-policy", "same-origin");
  return true;
}

function pathOf(request: IncomingMessage): string {
  return request.url?.split("?")[0] ?? "/";
}

function refusalOf(request: IncomingMessage): { status: number; reason: string } | undefined {
  const { headers } = request;
  if (headers["transfer-encoding"]) return { status: 411, reason: "Send a Content-Length header." };
  if (Number(headers["content-length"]) > MAX_BODY_BYTES)
    return { status: 413, reason: "The request is too large." };
  try {
    decodeURIComponent(pathOf(request));
    return undefined;
  } catch {
    return { status: 400, reason: "The address has a malformed % escape." };
  }
}

function contentPolicy(nonce: string): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}
