import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { Agent, type ServerResponse } from "node:http";
import { isIPv6 } from "node:net";
import { type PrepareRequestFunctionResult, RequestError, Server } from "proxy-chain";
import { isShunned } from "@/core/network/trackers";
import { MAX_RUN_TRAFFIC_BYTES } from "@/core/workspace/limits";
import { isSameSecret } from "../tokens";
import { addressPolicy, canonicalHost } from "./address-policy";
import { limitBytes } from "./byte-limit";
import { connectFailure, EgressError, type EgressFailure } from "./failure";
import { firstReachable, pinnedLookup } from "./reach";
import { type Resolver, resolveHost, systemResolver } from "./resolve-host";

/** Marks an answer that came from the proxy and not from the game's server. Its value is the cause. */
export const EGRESS_HEADER = "x-playproof-egress";
/** proxy-chain reports a broken upstream connection with a status from here up. */
const FIRST_PROXY_STATUS = 590;
/** The proxy answers this itself, so that a browser can show that it reaches the proxy. */
export const PROXY_TEST_URL = "http://playproof.invalid/";
const USERNAME = "playproof";

export interface EgressOptions {
  /** Private hosts, host:port pairs and ranges that may be reached. */
  allowPrivate: string[] | "all";
  /** Fails every host but loopback at once, as `dns`, with no look-up. */
  loopbackOnly?: boolean;
  /** For everything that passes, in both directions. */
  maxBytes?: number;
  /** Replaces the system's resolver. */
  resolver?: Resolver;
  /** For a browser on another machine. The proxy then asks for a password, made for this run. */
  remote?: { listenOn: string; reachedAs: string };
}

export interface EgressProxy {
  server: string;
  username?: string;
  password?: string;
  failureFor(hostname: string): EgressFailure | undefined;
  isSpent(): boolean;
  close(): Promise<void>;
}

/** Starts the proxy for one run. Each redirect hop and WebSocket reaches it as a request of its own. */
export async function startEgressProxy(options: EgressOptions): Promise<EgressProxy> {
  const allows = addressPolicy(options.allowPrivate);
  const resolver = options.loopbackOnly ? null : (options.resolver ?? systemResolver);
  const answers = new Map<string, Promise<string[]>>();
  const routes = new Map<string, Promise<string>>();
  const failures = new Map<string, { port: number; failure: EgressFailure }>();
  // Sockets are pooled by host name, so a shared pool would hand one run an address checked for another.
  const httpAgent = new Agent({ keepAlive: true });
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);

  async function findRoute(hostname: string, port: number): Promise<string> {
    // The browser blocks trackers too, but not for a worker, or in the first moment of a cross-site frame.
    if (isShunned(hostname))
      throw new EgressError({ cause: "refused", detail: `${hostname} is a tracker or an ad network.` });
    const addresses = await remember(answers, hostname, () => resolveHost(hostname, resolver));
    const [first, ...rest] = addresses.filter((address) => allows({ hostname, port, address }));
    if (!first) {
      const detail = `${hostname}:${port} is a private address. An operator can allow it with PLAYPROOF_ALLOW_PRIVATE.`;
      throw new EgressError({ cause: "refused", detail });
    }
    closing.signal.throwIfAborted();
    return firstReachable(hostname, port, [first, ...rest], closing.signal);
  }

  async function admit(hostname: string, port: number): Promise<PrepareRequestFunctionResult> {
    try {
      const address = await remember(routes, `${hostname} ${port}`, () => findRoute(hostname, port));
      if (failures.get(hostname)?.port === port) failures.delete(hostname);
      return { httpAgent, dnsLookup: pinnedLookup([address]) as PrepareRequestFunctionResult["dnsLookup"] };
    } catch (error) {
      const failure: EgressFailure =
        error instanceof EgressError
          ? error.failure
          : { cause: "refused", detail: `${hostname} could not be checked.` };
      failures.set(hostname, { port, failure });
      const status = failure.cause === "refused" ? 403 : 502;
      throw new RequestError(failure.detail, status, { [EGRESS_HEADER]: failure.cause });
    }
  }

  const { listenOn = "127.0.0.1", reachedAs = "127.0.0.1" } = options.remote ?? {};
  const password = options.remote && randomBytes(24).toString("base64url");
  const proxy = new Server({
    host: listenOn,
    port: 0,
    prepareRequestFunction({ request, hostname, port, password: given }) {
      if (password && !isSameSecret(password, given ?? "")) return { requestAuthentication: true };
      if (request.url === PROXY_TEST_URL)
        return { customResponseFunction: () => ({ statusCode: 200, body: "OK" }) };
      return admit(canonicalHost(hostname), port);
    },
  });
  proxy.server.prependListener("request", (request, response) =>
    markBrokenUpstream(response, () => {
      const url = new URL(request.url ?? "");
      const [hostname, port] = [canonicalHost(url.hostname), Number(url.port || 80)];
      failures.set(hostname, { port, failure: connectFailure(`${hostname}:${port}`, ["ECONNRESET"]) });
    }),
  );
  const isSpent = limitBytes(proxy.server, options.maxBytes ?? MAX_RUN_TRAFFIC_BYTES);
  await proxy.listen();

  return {
    server: `http://${isIPv6(reachedAs) ? `[${reachedAs}]` : reachedAs}:${proxy.port}`,
    ...(password && { username: USERNAME, password }),
    failureFor: (hostname) => failures.get(canonicalHost(hostname))?.failure,
    isSpent,
    async close() {
      closing.abort();
      httpAgent.destroy();
      await proxy.close(true);
    },
  };
}

/** Keeps a success for the whole run. A failure is forgotten, so that a retry really tries again. */
function remember<T>(cache: Map<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  let result = cache.get(key);
  if (!result) {
    result = make();
    cache.set(key, result);
    result.catch(() => cache.delete(key));
  }
  return result;
}

/** proxy-chain has no hook for its own error pages. It sets `statusCode` only for those. */
function markBrokenUpstream(response: ServerResponse, onBroken: () => void): void {
  const end = response.end.bind(response) as (...args: unknown[]) => ServerResponse;
  response.end = (...args: unknown[]): ServerResponse => {
    if (!response.headersSent && !response.destroyed && response.statusCode >= FIRST_PROXY_STATUS) {
      response.statusCode = 502;
      response.setHeader(EGRESS_HEADER, "connect");
      onBroken();
    }
    return end(...args);
  };
}
