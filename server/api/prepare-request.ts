import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import {
  IMPORT_TOO_LARGE,
  MAX_IMPORT_BYTES,
  MAX_UPLOAD_BYTES,
  UPLOAD_TOO_LARGE,
} from "@/core/workspace/limits";
import type { Config } from "@/server/platform/config";
import { CLIENT_ADDRESS_HEADER, PAGE_PATH_HEADER } from "./request";

/** The first that matches a request's path applies. */
const BODY_LIMITS = [
  { path: /^\/api\/(uploads|submissions|v1\/builds)$/, bytes: MAX_UPLOAD_BYTES, message: UPLOAD_TOO_LARGE },
  // A list grows when it is written as JSON.
  {
    path: /^\/api\/trpc\/catalogue\.(previewImport|import)$/,
    bytes: 2 * MAX_IMPORT_BYTES,
    message: IMPORT_TOO_LARGE,
  },
  { path: /^/, bytes: 256 * 1024, message: "The request is larger than the limit of 256 KiB." },
];

/** Adds the headers that the app relies on. False when the request has been refused instead. */
export function prepareRequest(config: Config, request: IncomingMessage, response: ServerResponse): boolean {
  const { headers } = request;
  const refusal = refusalOf(request);
  if (refusal) {
    const { status, ...error } = refusal;
    response.writeHead(status, { connection: "close", "content-type": "application/json" });
    response.end(JSON.stringify({ error }));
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
  headers[PAGE_PATH_HEADER] = request.url;

  // Next.js reads the nonce from the request, and puts it on its scripts.
  const policy = contentPolicy(randomBytes(16).toString("base64"));
  headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
  // Badges are made to be shown on other sites.
  const shownAnywhere = pathOf(request).startsWith("/api/badges/");
  response.setHeader("cross-origin-resource-policy", shownAnywhere ? "cross-origin" : "same-origin");
  return true;
}

function pathOf(request: IncomingMessage): string {
  return request.url?.split("?")[0] ?? "/";
}

function refusalOf(request: IncomingMessage): { status: number; code: string; message: string } | undefined {
  const { headers } = request;
  if (headers["transfer-encoding"])
    return { status: 411, code: "LENGTH_REQUIRED", message: "Send a Content-Length header." };
  const limit = BODY_LIMITS.find(({ path }) => path.test(pathOf(request)));
  if (limit && Number(headers["content-length"]) > limit.bytes)
    return { status: 413, code: "PAYLOAD_TOO_LARGE", message: limit.message };
  try {
    decodeURIComponent(pathOf(request));
    return undefined;
  } catch {
    return { status: 400, code: "BAD_REQUEST", message: "The address has a malformed % escape." };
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
