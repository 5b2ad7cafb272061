import type { BrowserContext } from "playwright-core";
import type { Circumstances } from "@/core/checks/circumstances";
import { isMixedContent } from "@/core/hosts/mixed-content";

export async function refuseMixedContent(
  context: BrowserContext,
  circumstances: Circumstances | undefined,
): Promise<void> {
  if (!circumstances?.host?.https || !circumstances.build?.insecure.hosts.length) return;
  await context.route(/^http:/, (route) => {
    const request = route.request();
    const isMixed = isMixedContent(circumstances, { url: request.url(), type: request.resourceType() });
    return (isMixed ? route.abort("accessdenied") : route.fallback()).catch(() => undefined);
  });
}
