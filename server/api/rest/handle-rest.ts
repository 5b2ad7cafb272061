import { z } from "zod";
import { withReceivedZip } from "@/server/platform/builds/receive-zip";
import { type Platform, sharedPlatform } from "@/server/platform/platform";
import { hashToken } from "@/server/platform/tokens";
import type { KeyHolder } from "@/server/services/api-keys/authenticate-key";
import { type Answer, once } from "@/server/services/api-keys/once";
import { Refusal } from "@/server/services/refusal";
import { errorJson, errorResponse } from "../error-response";
import { id } from "../inputs/common";
import { admit } from "./admit";
import { openApiDocument } from "./openapi";
import { OPERATIONS, type Operation } from "./resources";

const NO_QUERY = z.strictObject({});
const pathIds = z.record(z.string(), id.toLowerCase());
const ROUTES = OPERATIONS.map((operation) => ({
  operation,
  pattern: new RegExp(`^/api/v1${operation.path.replace(/{(\w+)}/g, "(?<$1>[^/]+)")}$`),
}));

/** Serves everything under `/api/v1`. */
export async function handleRest(request: Request, platform: Platform = sharedPlatform()): Promise<Response> {
  const response = await route(request, platform).catch((error) => errorResponse(platform.log, error));
  response.headers.set("cache-control", "no-store");
  return response;
}

async function route(request: Request, platform: Platform): Promise<Response> {
  const { pathname } = new URL(request.url);
  if (pathname === "/api/v1/openapi.json") return Response.json(openApiDocument(platform.config.publicUrl));
  const here = ROUTES.filter(({ pattern }) => pattern.test(pathname));
  if (here.length === 0) throw new Refusal("NOT_FOUND", "There is no such path. See /api/v1/openapi.json.");
  const match = here.find(({ operation }) => operation.method === request.method);
  if (!match) {
    const allow = here.map(({ operation }) => operation.method).join(", ");
    return errorJson(405, { code: "METHOD_NOT_ALLOWED", message: `This path takes ${allow}.` }, { allow });
  }
  const holder = await admit(platform, request.headers, match.operation.scope);
  const params = pathIds.parse({ ...match.pattern.exec(pathname)?.groups });
  return perform(request, holder, match.operation, params);
}

async function perform(
  request: Request,
  holder: KeyHolder,
  operation: Operation,
  params: object,
): Promise<Response> {
  const { pathname, search, searchParams } = new URL(request.url);
  const query = (operation.query ?? NO_QUERY).parse(Object.fromEntries(searchParams));
  const call = (body?: unknown): Promise<unknown> =>
    operation.handle({ scope: holder.scope, params, query, body, signal: request.signal });
  if (operation.answer === "file") return (await call()) as Response;

  const key = request.method === "GET" ? null : request.headers.get("idempotency-key");
  if (key !== null && !/^[ -~]{1,200}$/.test(key)) {
    throw new Refusal("BAD_REQUEST", "An Idempotency-Key is 1 to 200 characters of ASCII.");
  }
  const respond = async (body: unknown, content: string): Promise<Response> => {
    const work = async (): Promise<Answer> => ({
      status: operation.status,
      body: shape(operation, await call(body)),
    });
    if (key === null) return toResponse(await work());
    // Salted, since a body may hold a password that could be guessed.
    const salt = holder.scope.platform.secrets.session;
    const fingerprint = hashToken([salt, request.method, pathname + search, content].join("\n"));
    return toResponse(await once(holder, { key, fingerprint }, work));
  };

  if (operation.body === "zip") return withReceivedZip(request.body, (zip) => respond(zip, zip.sha256));
  const text = await request.text();
  return respond(operation.body?.parse(parseJson(text)), text);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("BAD_REQUEST", "The body must be JSON.");
  }
}

/** An answer that does not fit its schema is our fault, and must not read as the client's. */
function shape({ name, answer }: Operation, result: unknown): unknown {
  if (typeof answer !== "object") return null;
  const shaped = answer.safeParse(result);
  if (!shaped.success)
    throw new Error(`The answer to ${name} does not fit its schema.`, { cause: shaped.error });
  return shaped.data;
}

function toResponse({ status, body, replayed }: Answer & { replayed?: boolean }): Response {
  const headers = replayed ? { "idempotent-replayed": "true" } : undefined;
  return status === 204 ? new Response(null, { status, headers }) : Response.json(body, { status, headers });
}
