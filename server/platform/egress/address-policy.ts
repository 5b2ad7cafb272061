import ipaddr from "ipaddr.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

export interface Destination {
  hostname: string;
  port: number;
  /** An address that `hostname` resolved to. */
  address: string;
}

export type AddressPolicy = (destination: Destination) => boolean;

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** One spelling for each host: lower case, with no brackets and no final dot. */
export function canonicalHost(hostname: string): string {
  return hostname.toLowerCase().replace(/^\[|\]$|\.$/g, "");
}

export function isLoopbackAddress(address: string): boolean {
  return ipaddr.isValid(address) && ipaddr.process(address).range() === "loopback";
}

/** Whether an address belongs to the public internet. Anything unreadable does not. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  // NAT64 carries an IPv4 address in its last four bytes.
  if (address.range() === "rfc6052") return isPublicAddress(address.toByteArray().slice(12).join("."));
  return address.range() === "unicast" && (address.kind() === "ipv4" || within(address, GLOBAL_IPV6));
}

/** Allows public addresses, and the private ones that an entry (host, host:port or range) names. */
export function addressPolicy(allowPrivate: string[] | "all"): AddressPolicy {
  if (allowPrivate === "all") return () => true;
  const exceptions = allowPrivate.map((entry) => parseEntry(entry.trim()));
  return (destination) =>
    isPublicAddress(destination.address) ||
    (ipaddr.isValid(destination.address) && exceptions.some((allows) => allows(destination)));
}

function parseEntry(entry: string): AddressPolicy {
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    return ({ address }) => within(ipaddr.process(address), range);
  }
  const bracketed = ipaddr.IPv6.isValid(entry) ? `[${entry}]` : entry;
  const [, name, portText] = /^(\[[\da-f:.]+\]|[^\s:/@*?#\\]+)(?::(\d{1,5}))?$/i.exec(bracketed) ?? [];
  // These read as a switch, and as hosts they would allow nothing.
  if (!name || !URL.canParse(`http://${bracketed}`) || /^(\d+|true|false|yes|no|on|off|all)$/i.test(entry)) {
    throw new Error(
      `"${entry}" is not a host, a host:port or a range. Examples: staging.internal, localhost:8080, 10.0.0.0/8.`,
    );
  }
  const host = canonicalHost(new URL(`http://${name}`).hostname);
  const literal = ipaddr.isValid(host) ? ipaddr.process(host).toString() : null;
  return ({ hostname, port, address }) =>
    (portText === undefined || Number(portText) === port) &&
    (literal ? ipaddr.process(address).toString() === literal : canonicalHost(hostname) === host);
}

function within(address: Address, range: [Address, number]): boolean {
  return address.kind() === range[0].kind() && address.match(range);
}
