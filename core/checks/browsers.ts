export const BROWSERS = ["chromium", "firefox", "webkit"] as const;
export type BrowserName = (typeof BROWSERS)[number];

/** Each follows the route that Chromium found. */
export const OTHER_BROWSERS = ["firefox", "webkit"] as const;
export type OtherBrowser = (typeof OTHER_BROWSERS)[number];

export const BROWSER_TITLES: Record<BrowserName, string> = {
  chromium: "Chromium",
  firefox: "Firefox",
  webkit: "WebKit",
};

const UNMEASURED = [
  "Pausing, losing and restarting on purpose, which only Chromium's check does",
  "Memory, processor time and the share of code that ran",
  "The browser's own warnings, such as those of a shader or a security policy",
];

/** What a check in this browser cannot say. */
export function unmeasuredIn(browser: OtherBrowser): string[] {
  return browser === "webkit"
    ? [
        "iOS and Safari themselves: this is WebKitGTK on Linux, with other codecs, graphics and limits",
        ...UNMEASURED,
      ]
    : UNMEASURED;
}
