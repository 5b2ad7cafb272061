import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { isLoopbackAddress } from "./address-policy";
import { EgressError, hasNetwork, lookupFailure } from "./failure";

export type Resolver = (hostname: string) => Promise<string[]>;

const LOOKUP_LIMIT_MS = 12_000;

export const systemResolver: Resolver = (hostname) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject({ code: "ETIMEOUT" }), LOOKUP_LIMIT_MS).unref();
    lookup(hostname, { all: true })
      .then((answers) => resolve(answers.map(({ address }) => address)), reject)
      .finally(() => clearTimeout(timer));
  });

/** A host's addresses. With no resolver, only loopback exists. Rejects with an `EgressError`. */
export async function resolveHost(hostname: string, resolver: Resolver | null): Promise<string[]> {
  // Browsers treat these names as loopback whatever a resolver says.
  if (/(^|\.)localhost$/.test(hostname)) return ["127.0.0.1", "::1"];
  if (isLoopbackAddress(hostname)) return [hostname];
  // The name .invalid is reserved never to exist, so the answer is certain even with no network.
  if (!resolver || hostname.endsWith(".invalid")) {
    throw new EgressError(lookupFailure(hostname, "ENOTFOUND", true));
  }
  if (isIP(hostname)) return [hostname];
  return resolver(hostname).catch((error: NodeJS.ErrnoException) => {
    throw new EgressError(lookupFailure(hostname, error.code ?? "EAI_FAIL", hasNetwork()));
  });
}
