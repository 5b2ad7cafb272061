import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Config } from "@/server/platform/config";
import { CLIENT_ADDRESS_HEADER, PAGE_PATH_HEADER } from "./request";

const MAX_BODY_BYTES = 256 * 1024;

/** Adds the headers that the app relies on. False when the request has been refused instead. */
export function prepareRequest(config: Config, request: IncomingMessage, response: ServerResponse): boolean {
  const { headers } = request;
  if (headers["transfer-encoding"]) {
    response.writeHead(411, { connection: "close" }).end("Send a Content-Length header.");
    return false;
  }
  if (Number(headers["content-length"]) > MAX_BODY_BYTES) {
    response.writeHead(413, { connection: "close" }).end("The request is too large.");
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
  headers[PAGE_PATH_HEADER] = request.url?.split("?")[0];

  // Next.js reads the nonce from the request, and puts it on its scripts.
  const policy = contentPolicy(randomBytes(16).toString("base64"));
  headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
  response.setHeader("cross-origin-resource-policy", "same-origin");
  return true;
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
