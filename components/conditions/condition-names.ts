import type { Variant } from "@/core/checks/variants";

export const CONDITION_NAMES: Record<Variant, string> = {
  firefox: "Firefox",
  webkit: "WebKit",
  adblock: "Ad blocker",
  "no-storage": "No storage",
  refocus: "Click away and back",
  "144hz": "144 Hz screen",
  "slow-network": "Slow connection",
  touch: "Touch screen",
  returning: "Returning player",
  hidpi: "Dense screen",
  "non-latin-keyboard": "Other keyboard",
  "app-switch": "Switching windows",
  resize: "Resizing",
  gamepad: "Gamepad",
};

export const NOT_IOS = "The mobile profile is Chromium with a small touch screen. It is not iOS or Safari.";
export const NOT_SAFARI = "WebKit is WebKitGTK on Linux. It is not iOS or Safari.";
