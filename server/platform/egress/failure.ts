import { networkInterfaces } from "node:os";

export interface EgressFailure {
  /** `refused`: our own policy. `offline`: this machine has no network or no resolver. */
  cause: "refused" | "offline" | "dns" | "connect";
  detail: string;
}

export class EgressError extends Error {
  constructor(readonly failure: EgressFailure) {
    super(failure.detail);
  }
}

const NO_ROUTE = new Set(["ENETUNREACH", "ENETDOWN", "EADDRNOTAVAIL"]);

export function hasNetwork(): boolean {
  return Object.values(networkInterfaces())
    .flat()
    .some((link) => link && !link.internal && !/^(fe80:|169\.254\.)/i.test(link.address));
}

/** Some systems answer "no such host" when they have no network, so that answer counts only with one. */
export function lookupFailure(hostname: string, code: string, networkIsUp: boolean): EgressFailure {
  return code === "ENOTFOUND" && networkIsUp
    ? { cause: "dns", detail: `There is no host named ${hostname}.` }
    : { cause: "offline", detail: `This machine's resolver gave no answer for ${hostname} (${code}).` };
}

/** `codes` has one error code for each address tried. Having no IPv6 route alone is not being offline. */
export function connectFailure(endpoint: string, codes: string[]): EgressFailure {
  const telling = codes.find((code) => !NO_ROUTE.has(code));
  return telling
    ? { cause: "connect", detail: `${endpoint} did not accept a connection (${telling}).` }
    : { cause: "offline", detail: `This machine has no route to ${endpoint} (${codes[0]}).` };
}
