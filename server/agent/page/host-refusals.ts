import type { Circumstances } from "@/core/checks/circumstances";
import { isMixedContent } from "@/core/hosts/mixed-content";
import { blocksOutside } from "@/core/hosts/profile";
import type { DrivenPage } from "../driver/driver";
import { isOutside } from "./asset-store";

/** Refuses what a player's browser would on the real host, and would not here. */
export async function refuseAsHost(page: DrivenPage, circumstances: Circumstances = {}): Promise<void> {
  const { host, build } = circumstances;
  if (host?.outside !== false && !(host?.https && build?.insecure.hosts.length)) return;
  await page.respond((request) => {
    const { url, type } = request;
    const isRefused =
      isMixedContent(circumstances, request) ||
      blocksOutside(host, { url, type, outside: isOutside(request) });
    return isRefused ? "denied" : undefined;
  });
}
