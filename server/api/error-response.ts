import { ZodError, z } from "zod";
import type { Log } from "@/server/platform/log";
import { isRefusal, type RefusalCode } from "@/server/services/refusal";

const STATUSES: Record<RefusalCode, number> = {
  BAD_REQUEST: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  PAYLOAD_TOO_LARGE: 413,
  TOO_MANY_REQUESTS: 429,
  SERVICE_UNAVAILABLE: 503,
};

/** The one shape of every error outside tRPC. */
export const errorBody = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    issues: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
  }),
});

export function errorJson(
  status: number,
  error: z.infer<typeof errorBody>["error"],
  headers?: HeadersInit,
): Response {
  return Response.json({ error }, { status, headers });
}

export function errorResponse(log: Log, error: unknown): Response {
  if (isRefusal(error)) {
    const headers = new Headers();
    if (error.retryAfterSeconds) headers.set("retry-after", String(error.retryAfterSeconds));
    if (error.code === "UNAUTHORIZED") headers.set("www-authenticate", "Bearer");
    return errorJson(STATUSES[error.code], { code: error.code, message: error.message }, headers);
  }
  if (error instanceof ZodError) {
    const issues = error.issues.slice(0, 20).map(({ path, message }) => ({ path: path.join("."), message }));
    const message = [issues[0]?.path, issues[0]?.message].filter(Boolean).join(": ");
    return errorJson(400, { code: "BAD_REQUEST", message, issues });
  }
  log.error({ err: error }, "A request failed");
  const message = "Something went wrong on the server. Its log has the details.";
  return errorJson(500, { code: "INTERNAL_SERVER_ERROR", message });
}
