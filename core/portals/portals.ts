import type { Condition } from "../checks/conditions";
import type { HostSetting } from "../hosts/profile";
import type { Size } from "../screen/geometry";

export const PORTAL_NAMES = ["itch", "crazygames", "poki", "youtube", "unity-ads"] as const;
export type PortalName = (typeof PORTAL_NAMES)[number];

const MB = 1e6;
const MIB = 2 ** 20;

export type Rule =
  | { kind: "files" | "total-bytes" | "file-bytes" | "path-length" | "heap"; max: number }
  /** With `only`, the limit is for being shown in that place, and not for being accepted. */
  | { kind: "bytes-until"; event: string; max: number; only?: string }
  | { kind: "event-order"; first: string; second: string }
  | { kind: "condition"; condition: Condition; text: string }
  | { kind: "sizes"; sizes: Size[] }
  | { kind: "index-page" | "relative-paths" | "exact-case" | "no-outside" | "zero-size" | "ad-break" }
  | { kind: "by-hand"; text: string };

export interface Portal {
  title: string;
  host: HostSetting;
  /** Where the portal states its rules, and when they were last compared with it. Empty where a team's own does not say. */
  source: string;
  asOf: string;
  rules: Rule[];
}

export const PORTALS: Record<PortalName, Portal> = {
  itch: {
    title: "itch.io",
    host: "itch",
    source: "https://itch.io/docs/creators/html5",
    asOf: "2026-12",
    rules: [
      { kind: "index-page" },
      { kind: "files", max: 1000 },
      { kind: "total-bytes", max: 500 * MB },
      { kind: "file-bytes", max: 200 * MB },
      { kind: "path-length", max: 240 },
      { kind: "relative-paths" },
      { kind: "exact-case" },
      {
        kind: "condition",
        condition: "refocus",
        text: "Keys work again after a click on the page around it",
      },
      { kind: "condition", condition: "no-storage", text: "Plays where a frame is denied storage" },
    ],
  },
  crazygames: {
    title: "CrazyGames",
    host: "portal",
    source: "https://docs.crazygames.com/requirements/technical/",
    asOf: "2026-12",
    rules: [
      { kind: "bytes-until", event: "gameplayStart", max: 50 * MB },
      { kind: "bytes-until", event: "gameplayStart", max: 20 * MB, only: "the mobile home page" },
      { kind: "total-bytes", max: 250 * MB },
      { kind: "files", max: 1500 },
      { kind: "relative-paths" },
      { kind: "ad-break" },
      { kind: "condition", condition: "adblock", text: "Works with an ad blocker" },
      { kind: "condition", condition: "144hz", text: "Runs at the same speed at 144 Hz" },
      { kind: "by-hand", text: "Content is fit for PEGI 12" },
    ],
  },
  poki: {
    title: "Poki",
    host: "poki",
    source: "https://sdk.poki.com/new-requirements.html",
    asOf: "2026-12",
    rules: [
      {
        kind: "sizes",
        sizes: [
          { width: 640, height: 360 },
          { width: 836, height: 470 },
          { width: 1031, height: 580 },
        ],
      },
      { kind: "no-outside" },
      { kind: "event-order", first: "gameLoadingFinished", second: "gameplayStart" },
      { kind: "ad-break" },
      { kind: "condition", condition: "no-storage", text: "Works in a private window" },
      { kind: "condition", condition: "touch", text: "Can be played on a phone" },
      { kind: "by-hand", text: "Sound is off during an ad" },
    ],
  },
  youtube: {
    title: "YouTube Playables",
    host: "portal",
    source: "https://developers.google.com/youtube/gaming/playables/certification/requirements",
    asOf: "2026-12",
    rules: [
      { kind: "bytes-until", event: "gameReady", max: 30 * MIB - 1 },
      { kind: "total-bytes", max: 250 * MIB - 1 },
      { kind: "file-bytes", max: 30 * MIB - 1 },
      { kind: "files", max: 8000 },
      { kind: "heap", max: 512 * MB },
      { kind: "relative-paths" },
      { kind: "no-outside" },
      { kind: "zero-size" },
      { kind: "event-order", first: "firstFrameReady", second: "gameReady" },
      { kind: "ad-break" },
      { kind: "by-hand", text: "Sound follows the player's mute setting" },
      { kind: "by-hand", text: "File names hold only letters, digits, _, - and ." },
      { kind: "by-hand", text: "A saved game is under 3 MiB" },
    ],
  },
  "unity-ads": {
    title: "Unity playable ads",
    host: "portal",
    source: "https://docs.unity.com/en-us/user-acquisition/creatives/creative-specifications",
    asOf: "2026-12",
    rules: [
      { kind: "files", max: 1 },
      { kind: "total-bytes", max: 5 * MB - 1 },
      { kind: "no-outside" },
      { kind: "by-hand", text: "Its store link is opened through MRAID" },
      { kind: "by-hand", text: "Works in portrait and in landscape" },
    ],
  },
};

/** `Itch.io` is `itch`, and `YouTube Playables` is `youtube`. */
export function builtInPortal(typed: string): PortalName | undefined {
  const bare = (name: string): string => name.toLowerCase().replace(/\.(io|com)$|playables?$|[ _-]/g, "");
  return PORTAL_NAMES.find((name) => bare(name) === bare(typed) || name === `${bare(typed)}-ads`);
}
