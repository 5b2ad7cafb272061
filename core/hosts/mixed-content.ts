import type { Circumstances } from "../checks/circumstances";
import type { Resource } from "../evidence/evidence";

// A build is served over plain HTTP, where `//cdn.example/a.js` and an address that follows the page's own
// scheme are insecure too. So only what the build itself spells as insecure is refused.

export function isMixedContent(
  { host, build }: Circumstances = {},
  { url, type }: Pick<Resource, "url" | "type">,
): boolean {
  const { protocol, hostname = "" } = URL.parse(url) ?? {};
  // Browsers ask for pictures and sound over HTTPS instead.
  return Boolean(
    host?.https &&
      protocol === "http:" &&
      !/^(image|media)$/.test(type) &&
      build?.insecure.hosts.includes(hostname),
  );
}

/** To any host, or only to these: an engine may know of `wss`, and the game still spell one address with `ws`. */
export function refusesPlainSockets({ host, build }: Circumstances = {}): boolean | string[] {
  if (!host?.https || !build) return false;
  const { sockets, socketHosts = [] } = build.insecure;
  return sockets || (socketHosts.length > 0 && socketHosts);
}
