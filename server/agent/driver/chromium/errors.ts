import { messageOf } from "../../interruptions";
import { NavigationFailure } from "../driver";
import type { PageRequest } from "../requests";

const NAVIGATION_FAILURES: [RegExp, NavigationFailure["reason"]][] = [
  [/HTTP_RESPONSE_CODE_FAILURE|INVALID_AUTH_CREDENTIALS/, "empty-error"],
  [/Download is starting/, "download"],
  [/ERR_ABORTED|interrupted by another/, "interrupted"],
  [/INTERNET_DISCONNECTED|NAME_RESOLUTION_FAILED|NETWORK_CHANGED|PROXY_CONNECTION_FAILED/, "offline"],
  [/NAME_NOT_RESOLVED/, "dns"],
  [/ERR_SSL_PROTOCOL_ERROR/, "not-https"],
  [/ERR_CERT|ERR_SSL/, "tls"],
  [/Timeout|TIMED_OUT/, "timeout"],
  [/ERR_CONNECTION|ERR_TUNNEL|ADDRESS_UNREACHABLE|EMPTY_RESPONSE/, "connect"],
  [/net::ERR_/, "other"],
];

/** Any other error is the browser's own, and stays as it is. */
export function asNavigationFailure(error: unknown): unknown {
  const detail = messageOf(error).replace(/^page\.goto: /, "");
  const reason = NAVIGATION_FAILURES.find(([pattern]) => pattern.test(detail))?.[1];
  return reason ? new NavigationFailure(reason, detail) : error;
}

export function requestFailure(error: string | undefined): PageRequest["failure"] {
  if (!error) return null;
  if (error === "net::ERR_ABORTED") return "given-up";
  if (error === "net::ERR_INTERNET_DISCONNECTED") return "offline";
  return error.includes("BLOCKED_BY_CLIENT") ? "blocked" : "failed";
}
