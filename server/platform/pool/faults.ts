/** Why a Browserless server cannot be used, and what to do about it. */
export interface PoolFault {
  kind: "token" | "forbidden" | "unreachable" | "version" | "busy" | "proxy" | "other";
  cause: string;
  fix: string;
}

export const SUPPORTED_BROWSERLESS = 2;
/** The page script uses language and DOM features that older versions lack. */
export const MIN_CHROMIUM = 120;
const IMAGE = "Run version 2 of Browserless, from the image ghcr.io/browserless/chromium.";

export class PoolError extends Error {
  constructor(readonly fault: PoolFault) {
    super(fault.cause);
  }
}

export function versionFault(cause: string): PoolFault {
  return { kind: "version", cause, fix: IMAGE };
}

export function proxyFault(proxy: string): PoolFault {
  return {
    kind: "proxy",
    cause: `Its browser cannot connect back to Playproof's proxy at ${new URL(proxy).host}.`,
    fix: "Let it open connections to this machine, and set PLAYPROOF_PROXY_HOST to the name by which it reaches this machine.",
  };
}

export function statusFault(status: number): PoolFault {
  if (status === 401) {
    return {
      kind: "token",
      cause: "It refused the token (401).",
      fix: "End its address in BROWSERLESS_URLS with ?token= and the server's TOKEN.",
    };
  }
  if (status === 403) {
    return {
      kind: "forbidden",
      cause: "It, or a gateway before it, forbids this request (403).",
      fix: "Allow this machine in the gateway or firewall, with WebSocket upgrades, and check that the token may start browsers.",
    };
  }
  if (status === 429) {
    return {
      kind: "busy",
      cause: "It is full, and so is its queue (429).",
      fix: "Raise its CONCURRENT setting, add a server, or lower PLAYPROOF_CONCURRENCY.",
    };
  }
  if (status === 400 || status === 404)
    return versionFault(
      `It does not answer as Browserless ${SUPPORTED_BROWSERLESS} with Chromium does (${status}).`,
    );
  return { kind: "other", cause: `It answered with status ${status}.`, fix: "Read that server's log." };
}

const CONNECTION_CAUSES: [RegExp, string][] = [
  [/ECONNREFUSED/, "It refused the connection."],
  [/ENOTFOUND|EAI_AGAIN/, "Its host name was not found."],
  [/CERT|EPROTO|SSL/, "A secure connection to it could not be made."],
  [/ETIMEDOUT|ABORT_ERR|Timeout/, "It did not answer in time."],
];

/** The error's own words are never passed on: Playwright's quote the address, token and all. */
export function faultOf(error: unknown): PoolFault {
  if (error instanceof PoolError) return error.fault;
  const { code = "", message = "" } = error as NodeJS.ErrnoException;
  const status = /<ws unexpected response> \S+ (\d{3})/.exec(message)?.[1];
  if (status) return statusFault(Number(status));
  const words = `${code} ${message.split("\n")[0]}`;
  return {
    kind: "unreachable",
    cause: CONNECTION_CAUSES.find(([pattern]) => pattern.test(words))?.[1] ?? "The connection to it broke.",
    fix: "Check that it is running, and its scheme, host and port in BROWSERLESS_URLS.",
  };
}
