import { isAdHost } from "./ad-networks";

/** The scripts that Playproof has a stand-in for, by the start of their address. */
const SDK_SCRIPTS = {
  "game-cdn.poki.com/scripts/v2/poki-sdk.js": "poki",
  "sdk.crazygames.com/crazygames-sdk-v3.js": "crazygames",
  "sdk.crazygames.com/crazygames-sdk-v2.js": "crazygames-v2",
  "www.youtube.com/game_api/v1": "youtube",
  "html5.api.gamedistribution.com/main.min.js": "gamedistribution",
  "pagead2.googlesyndication.com/pagead/js/adsbygoogle.js": "google",
} as const;

export type SdkName = (typeof SDK_SCRIPTS)[keyof typeof SDK_SCRIPTS];

export const SDK_PATTERNS = Object.keys(SDK_SCRIPTS).map((script) => `*://${script}*`);

export function sdkAt(url: string): SdkName | undefined {
  const address = url.replace(/^https?:\/\//, "");
  return Object.entries(SDK_SCRIPTS).find(([script]) => address.startsWith(script))?.[1];
}

const AD_SUBDOMAIN = /^(ads?|adserver|adservice)\./;
const AD_PATHS =
  /\/(ads?|adverts?|adsbygoogle|ima3|prebid[\w.]*|show_ads|ads?[-_]?(sdk|loader|manager))\.js$|\/(ads|pagead|adserver)\//i;

/** What a usual ad blocker stops. YouTube's SDK comes from the page's own site, and gets through. */
export function isAd(url: string): boolean {
  const { hostname = "", pathname = "" } = URL.parse(url) ?? {};
  return (
    (sdkAt(url) ?? "youtube") !== "youtube" ||
    isAdHost(hostname) ||
    AD_SUBDOMAIN.test(hostname) ||
    AD_PATHS.test(pathname)
  );
}
