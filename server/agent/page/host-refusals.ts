import type { Circumstances } from "@/core/checks/circumstances";
import { isMixedContent } from "@/core/hosts/mixed-content";
import type { DrivenPage } from "../driver/driver";

export async function refuseMixedContent(
  page: DrivenPage,
  circumstances: Circumstances | undefined,
): Promise<void> {
  if (!circumstances?.host?.https || !circumstances.build?.insecure.hosts.length) return;
  await page.respond((request) =>
    request.url.startsWith("http:") && isMixedContent(circumstances, request) ? "denied" : undefined,
  );
}
