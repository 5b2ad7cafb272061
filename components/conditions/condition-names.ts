import type { Condition } from "@/core/checks/conditions";

export const CONDITION_NAMES: Record<Condition, string> = {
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
