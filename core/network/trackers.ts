import { isAdHost } from "./ad-networks";

/** Analytics hosts. A check must not count as a visit, and games play without them. */
export const TRACKER_HOSTS = [
  "google-analytics.com",
  "googletagmanager.com",
  "analytics.google.com",
  "stats.g.doubleclick.net",
  "api.gameanalytics.com",
  "cloudflareinsights.com",
  "hotjar.com",
  "clarity.ms",
  "mixpanel.com",
  "amplitude.com",
  "segment.io",
  "plausible.io",
  "scorecardresearch.com",
  "statcounter.com",
  "mc.yandex.ru",
  "hm.baidu.com",
];

/** Analytics and ad networks, which a run's proxy refuses. */
export function isShunned(hostname: string): boolean {
  return (
    isAdHost(hostname) || TRACKER_HOSTS.some((host) => hostname === host || hostname.endsWith(`.${host}`))
  );
}
