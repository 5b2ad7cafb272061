import type { HostProfile } from "../hosts/profile";
import type { PortalSetting } from "../portals/own-portal";
import type { Size } from "../screen/geometry";
import type { Condition } from "./conditions";
import type { SituationResults } from "./situations";

/** What a build's folder holds. */
export interface BuildFacts {
  files: number;
  bytes: number;
  largest: { path: string; bytes: number };
  longestPath: string;
  /** Absent from older runs. */
  hasIndex?: boolean;
  /** Hosts that its code names only with `http://`, and whether it knows `ws://` and no `wss://`. */
  insecure: { hosts: string[]; sockets: boolean; socketHosts?: string[] };
}

/** Where, and as whom, a game is met. With none of it: a first visit in a plain browser. */
export interface Circumstances {
  /** The build is being served as this host would serve it. */
  host?: HostProfile;
  condition?: Condition;
  portal?: PortalSetting;
  build?: BuildFacts;
}

/** One call to a portal's SDK, the first time that it was made. */
export interface SdkEvent {
  name: string;
  /** Of all the files that had loaded by then. */
  bytes: number;
}

export interface ReturnEvidence {
  /** The earlier visit was to another build. */
  upgraded: boolean;
  /** How many keys and databases that visit left. */
  saved: number;
  /** Saves that the old build reads back, and the new one does not. */
  lostKeys: string[];
  /** Changed files that a service worker still gave in their old form, on the first visit and on the next. */
  stale: { first: string[]; next: string[] };
  /** Errors on those visits that a first visit does not have. */
  errors: string[];
  picture: string | null;
}

/** What was tried apart from play, each to show one kind of fault. */
export interface Probes {
  /** How the same game did without the condition, or in Chromium. It is checked only where that would tell the cause. */
  control?: { plays: boolean; restarts: boolean; errors: string[]; picture?: string };
  situations?: SituationResults;
  /** Whether the game heard a key before a click outside it, and after a click back in. */
  refocus?: { before: boolean; after: boolean };
  /** Pixels by which play at 144 Hz differs from play at 60 Hz after as much time, and after as many frames. */
  refresh?: { sameTime: number; sameFrames: number; pictures: string[] };
  /** A button on the canvas did nothing when clicked, and worked when told of a click that was off by this much. */
  offset?: { label: string; x: number; y: number };
  /** The game stood still without its missing pictures, and moved once it was given plain ones. */
  awaitsPictures?: boolean;
  sizes?: (Size & { filled: number; overflows: boolean })[];
  survivesZeroSize?: boolean;
  returning?: ReturnEvidence;
}
