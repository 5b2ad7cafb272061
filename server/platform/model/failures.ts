import type { ModelFailure } from "@/core/model/model";
import { type Answer, egressCauseOf, retryAfterMs } from "../egress/request";

const QUOTE_LENGTH = 200;
const LONGEST_WAIT_MS = 10_000;
/** Providers echo a wrong key with its middle starred out, so a piece of one is hidden too. */
const KEY_PIECE = 8;

/** A failed request, and what to do about it. */
export interface Setback {
  failure: ModelFailure;
  /** Another try may work. With no `waitMs`, the caller chooses the pause. */
  retry?: { waitMs?: number };
  /** If the tries run out, later questions would fail the same way. */
  lasting?: boolean;
}

/** Words from outside, on one short line and without the key. */
export function quote(text: string, key: string | undefined): string {
  const whole = key ? text.replaceAll(key, "[key]") : text;
  const ends = key && key.length > KEY_PIECE ? [key.slice(0, KEY_PIECE), key.slice(-KEY_PIECE)] : [];
  const line = whole
    .slice(0, 10 * QUOTE_LENGTH)
    .split(/[\s\p{Cc}]+/u)
    .map((word) => (word.includes("***") || ends.some((end) => word.includes(end)) ? "[key]" : word))
    .join(" ")
    .trim();
  return (line.length > QUOTE_LENGTH ? `${line.slice(0, QUOTE_LENGTH)}…` : line).replace(/\p{Cs}/gu, "");
}

export function connectionSetback(error: unknown, key: string | undefined): Setback {
  const detail = quote(error instanceof Error ? error.message : String(error), key);
  if (!egressCauseOf(error))
    return { failure: { code: "error", message: `The model could not be asked: ${detail}` }, lasting: true };
  return {
    failure: { code: "unreachable", message: `The model could not be reached: ${detail}` },
    retry: /ECONNRESET|EPIPE/.test(detail) ? {} : undefined,
    lasting: true,
  };
}

/** For an answer that the SDK could not use. */
export function httpSetback({ status, headers, body, truncated }: Answer, key: string | undefined): Setback {
  const text = body.toString();
  const said = quote(errorMessage(text), key);
  const fail = (code: ModelFailure["code"], lead: string): ModelFailure => ({
    code,
    message: `${lead} (HTTP ${status})${said ? `: ${said}` : "."}`,
  });
  if (status < 300) {
    const fault = truncated ? "is too long" : "is not in the provider's format";
    return { failure: { code: "malformed", message: `The model's answer ${fault}.` }, retry: {} };
  }
  if (status < 400)
    return { failure: fail("error", "The model's address redirects, which is not followed"), lasting: true };
  // Google answers a wrong key with 400.
  if (status === 401 || status === 403 || text.includes("API_KEY_INVALID"))
    return { failure: fail("unauthorised", "The provider did not accept the key"), lasting: true };
  if (status === 400 && /"(content_filter|content_policy_violation)"/.test(text))
    return { failure: fail("refused", "The provider's filter refused the question") };
  if (status !== 408 && status !== 429 && status < 500)
    return {
      failure: fail("error", "The provider rejected the request"),
      lasting: status === 402 || status === 404,
    };

  // Google puts its delay in the body.
  const waitMs = retryAfterMs(headers["retry-after"] || /"retryDelay":\s*"([\d.]+)s"/.exec(text)?.[1]);
  const hopeless = (waitMs ?? 0) > LONGEST_WAIT_MS || text.includes('"insufficient_quota"');
  return {
    failure:
      status === 429
        ? fail("rate-limited", "The provider's rate limit was reached")
        : fail("error", "The provider failed"),
    retry: hopeless ? undefined : { waitMs },
    lasting: hopeless,
  };
}

/** Only an API's own error message is repeated: any other body may be a page that the user should not read. */
function errorMessage(text: string): string {
  try {
    const { error } = JSON.parse(text);
    const message: unknown = error?.message ?? error;
    return typeof message === "string" ? message : "";
  } catch {
    return "";
  }
}
