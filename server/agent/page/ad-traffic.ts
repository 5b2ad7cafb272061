import type { BrowserContext } from "playwright-core";
import type { SdkEvent } from "@/core/checks/circumstances";
import { isAd, SDK_PATTERNS, sdkAt } from "@/core/network/ad-sdks";
import { PAGE_API } from "../injected/api";
import type { AssetStore } from "./asset-store";

const MAX_EVENTS = 40;

/** Answers for the ad SDKs that a game asks for, or blocks them as an ad blocker would. */
export class AdTraffic {
  readonly events: SdkEvent[] = [];

  constructor(
    private readonly assets: AssetStore,
    private readonly blocks: boolean,
    private readonly expectsSdk: boolean,
  ) {}

  /** Answering turns off the browser's cache, so a page on the real clock does so only for a game that needs it. */
  get standsIn(): boolean {
    return this.blocks || this.expectsSdk || this.assets.resources.some(({ url }) => sdkAt(url));
  }

  /** Gives the addresses that the page itself must block, because nothing answers for them here. */
  async guard(context: BrowserContext, isVirtual: boolean): Promise<string[]> {
    if (!isVirtual && !this.standsIn) return SDK_PATTERNS;
    await context.route(/^http/, (route) => {
      const request = route.request();
      const sdk = sdkAt(request.url());
      const answer =
        this.blocks && !request.isNavigationRequest() && isAd(request.url())
          ? route.abort("blockedbyclient")
          : sdk
            ? route.fulfill({
                contentType: "text/javascript",
                headers: {
                  "access-control-allow-origin": "*",
                  "cross-origin-resource-policy": "cross-origin",
                },
                body: `${PAGE_API}.standIn("${sdk}")`,
              })
            : route.fallback();
      return answer.catch(() => undefined);
    });
    return [];
  }

  noteEvent(name: string): void {
    if (
      this.events.length >= MAX_EVENTS ||
      !/^\w{1,40}$/.test(name) ||
      this.events.some((event) => event.name === name)
    )
      return;
    this.events.push({ name, bytes: this.assets.resources.reduce((sum, { bytes }) => sum + bytes, 0) });
  }
}
