import { getDomain } from "tldts";

/** Who a host belongs to: `cdn.example.co.uk` is `example.co.uk`, and each `github.io` page is its own. An address with no name keeps its port. */
export function siteOf(url: string): string {
  const { hostname = "", host = "" } = URL.parse(url) ?? {};
  return getDomain(hostname, { allowPrivateDomains: true }) ?? host;
}
