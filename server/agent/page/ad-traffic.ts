import type { SdkEvent } from "@/core/checks/circumstances";
import { isAd, sdkAt } from "@/core/network/ad-sdks";
import { givesMraid, type PortalSetting } from "@/core/portals/own-portal";
import type { Responder } from "../driver/requests";
import { PAGE_API } from "../injected/api";
import type { AssetStore } from "./asset-store";

const MAX_EVENTS = 40;
const SCRIPT_HEADERS = {
  "content-type": "text/javascript",
  "access-control-allow-origin": "*",
  "cross-origin-resource-policy": "cross-origin",
};

/** Answers for the ad SDKs that a game asks for, or blocks them as an ad blocker would. */
export class AdTraffic {
  readonly events: SdkEvent[] = [];

  constructor(
    private readonly assets: AssetStore,
    private readonly blocks: boolean,
    private readonly portal: PortalSetting | undefined,
  ) {}

  /** Answering turns off the browser's cache, so a page on the real clock does so only for a game that needs it. */
  get standsIn(): boolean {
    return this.blocks || this.portal !== undefined || this.assets.resources.some(({ url }) => sdkAt(url));
  }

  readonly respond: Responder = ({ url, navigates }) => {
    if (this.blocks && !navigates && isAd(url)) return "blocked";
    // The tag only says that the ad uses MRAID, which the page has already.
    if (givesMraid(this.portal) && /\/mraid\.js($|\?)/.test(url))
      return { status: 200, headers: SCRIPT_HEADERS, body: Buffer.from(";") };
    const sdk = sdkAt(url);
    if (!sdk) return undefined;
    return { status: 200, headers: SCRIPT_HEADERS, body: Buffer.from(`${PAGE_API}.standIn("${sdk}")`) };
  };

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
