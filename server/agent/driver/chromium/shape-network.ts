import type { CDPSession } from "playwright-core";
import { NETWORKS } from "@/core/checks/visit";
import type { NetworkShape } from "../driver";

export async function shapeNetwork(
  session: CDPSession,
  { network, cutsSockets }: NetworkShape,
): Promise<void> {
  const { bytesPerSecond = -1, latencyMs = 0 } = network ? NETWORKS[network] : {};
  const speed = { latency: latencyMs, downloadThroughput: bytesPerSecond, uploadThroughput: bytesPerSecond };
  // A socket can be cut later only if some rule held for it when it was made.
  const sockets = { ...speed, latency: latencyMs || 1, offline: cutsSockets };
  const byRule = session.send("Network.emulateNetworkConditionsByRule", {
    // Older versions read this in place of each rule's own.
    ...(cutsSockets && !network && { offline: true }),
    matchedNetworkConditions: [
      ...["ws", "wss"].map((scheme) => ({ urlPattern: `${scheme}://*:*/*`, ...sockets })),
      ...(network ? [{ urlPattern: "", ...speed }] : []),
    ],
  });
  // A Chromium that knows no rules can still slow a page.
  await byRule.catch(() => session.send("Network.emulateNetworkConditions", { ...speed, offline: false }));
}
