import { type Browser, chromium } from "playwright-core";
import { explainDisplay } from "./display";
import { findBrowser } from "./find";

/**
 * Chromium obeys only the last `--disable-features`, so this list replaces Playwright's. That is
 * intended: theirs turns off storage partitioning, which players have on.
 */
const DISABLED_FEATURES = [
  // Together these halve the cost of a new context and of a reload.
  "RenderDocument",
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "InitialWebUI",
  "WebUIReloadButton",
  // It would make each step after an input wait for a real frame.
  "DeferRendererTasksAfterInput",
  // Playwright's request interception and navigation rely on these being off.
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "PaintHolding",
  // Traffic of the browser's own.
  "AimEnabled",
  "AutofillServerCommunication",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PreconnectToSearch",
  "Translate",
];

export const CHROMIUM_ARGS = [
  `--disable-features=${DISABLED_FEATURES.join(",")}`,
  // Software drawing gives the same pixels on every machine, and faster screenshots.
  "--disable-gpu",
  "--disable-smooth-scrolling",
  // UDP would go around the egress proxy.
  "--disable-quic",
  // Chrome reads the first of these, and its headless shell the second.
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];

export interface LaunchOptions {
  /** With a window. */
  headed?: boolean;
}

/** Starts a local Chromium. The caller closes it, also on a signal. */
export async function launchBrowser({ headed = false }: LaunchOptions = {}): Promise<Browser> {
  return chromium
    .launch({
      executablePath: await findBrowser(),
      headless: !headed,
      // With no window there are no scroll bars, and a replay compares pictures.
      args: headed ? [...CHROMIUM_ARGS, "--hide-scrollbars"] : CHROMIUM_ARGS,
      ignoreDefaultArgs: ["--disable-popup-blocking"],
      // Chromium refuses to start its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
    .catch(explainDisplay);
}
