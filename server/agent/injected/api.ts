import type { Snapshot } from "@/core/engine/snapshot";
import type { Session } from "@/core/evidence/evidence";
import type { SavedStorage } from "@/core/evidence/saved-state";
import type { SdkName } from "@/core/network/ad-sdks";
import type { SocketTalk } from "@/core/network/writes";
import type { Box, Point } from "@/core/screen/geometry";
import type { Screen } from "@/core/screen/screen";

/** The global under which the page script offers its API. */
export const PAGE_API = "__playproof";

export const CONSOLE_MUTED = "Playproof has muted this console, for writing too much.";
/** Comes before a write that stops the page until it is answered. */
export const BLOCKING_WRITE = "playproof-blocking-write";
/** A stand-in tells of each call by a console message that begins with this. */
export const SDK_EVENT_PREFIX = "playproof-sdk ";

export interface PageSettings {
  clock: "virtual" | "real";
  seed: number;
  /** What `Date.now()` gives when the virtual clock starts. */
  epochMs: number;
  /** The game was seen to hand its canvas to a worker. */
  drawsInWorker: boolean;
  /** What runs in each worker before the game does. */
  workerScript?: string;
  /** The content security policies that the game's pages came with. */
  policies?: string[];
  deniesStorage?: boolean;
  /** The game is a playable ad. */
  hasMraid?: boolean;
  /** As a page that came over HTTPS does. */
  refusesPlainSockets?: boolean | string[];
  /** The game's frame is in a sandbox that does not allow it. */
  deniesPointerLock?: boolean;
  /** What an earlier visit left, by `storageKey`. It is put back as each load begins. */
  saved?: Record<string, SavedStorage>;
  /** Note what is in storage as the page opens, and what the game then reads. */
  watchesStorage?: boolean;
  /** Played back in place of real sockets. */
  recordedSockets?: SocketTalk[] | null;
}

/** `network` ends when a server answers; `work` is the browser's own decoding and compiling. */
export type PendingKind = "network" | "work";

/**
 * What the agent will do when time stops. Frames that it will not look at need not be drawn. `calls` is
 * a fingerprint in which the calls to WebGL stand for its pixels, so that no frame of it is drawn.
 */
export type Look = "none" | "picture" | "fingerprint" | "calls";

export type FrameSpan = [first: number, last: number];

export interface Outlook {
  look: Look;
  /** This many more frames will pass before the look. */
  framesAfter: number;
  /** Stretches in which skipping has spoilt a picture of this game before. */
  mustDraw: FrameSpan[];
}

export interface Advance {
  framesDone: number;
  /** What held time back, if it stopped short for a reason other than its time slice. */
  waitingFor: PendingKind | null;
  /** A hash of the DOM and the canvases; null if not asked for, or if a canvas cannot be read. */
  fingerprint: number | null;
  /** Frames whose drawing was skipped, and which the game did not paint over. */
  undrawn: FrameSpan[];
  usesWebgl: boolean;
}

/** Signs that tell whether the game is alive. */
export interface Pulse {
  loop: Session["loop"];
  /** The loop's last frame, and the most frames that it has ever paused for. */
  lastBeat: { frame: number; longestGap: number };
  /** Frames since the loop's last one. */
  silentFrames: number;
  fatalError: Session["fatalError"];
  /** Frames since a press last got to one of the game's listeners, if any has. */
  pressHeardAgo: number | null;
  /** This frame listens for keys and has been clicked, and no key has ever come to it. */
  lacksFocus: boolean;
  /** Whether anything was ever seen on a large canvas; null with no such canvas, or none readable. */
  inked: boolean | null;
  /** A canvas has been seen with one picture and then with another. */
  canvasHasChanged: boolean;
  keepsDrawing: boolean;
  drawsInWorker: boolean;
  usesWebgl: boolean;
  contextLost: boolean;
  /** What the game asked of the browser and the browser lacks. */
  lacks: string[];
  /** Messages of `alert`, `confirm` and `prompt`. */
  dialogs: string[];
  /** Addresses of pop-ups and of navigations to other sites, all refused. */
  exits: string[];
  heapBytes: number;
  silenced: boolean;
  /** How many breaks an ad SDK's stand-in has begun. */
  adBreaks: number;
  /** The writes that have had no answer, and whether the game's code listens for one. */
  openWrites: { endpoint: string; isHeeded: boolean }[];
  /** The one of them that the game may be waiting for. */
  awaited: { endpoint: string; byInput: boolean; framesAgo: number } | null;
}

/** What tells of a fault that the picture does not show. */
export interface Signs {
  /** How many times each callback is waiting for a timer or a frame. */
  loops: Record<string, number>;
  /** Something has just been drawn at a position that is not a number. */
  drawsNowhere: boolean;
  /** How far above or below its canvas anything has just been drawn, in heights of the canvas. */
  farthest: number;
  /** The keys that have scrolled the page down, and how much further it can go. */
  scrollingKeys: string[];
  scrollRoom: number;
}

export interface FrameScreen extends Omit<Screen, "surface" | "surfaceKind" | "scrollToSurface"> {
  /** In the frame's own pixels, and not cut to its viewport. */
  canvas: Box | null;
  container: Box | null;
}

export interface StorageUse {
  /** The `storageKey` of the frame's origin. */
  origin: string;
  /** As it was before any of the game's code ran. */
  saved: SavedStorage;
  /** The keys and databases that the game has asked for. */
  read: string[];
}

/** What a template's step does to an element that no key or click can. */
export type ElementCommand =
  | { name: "reveal" | "focus" | "select-text" | "blur" | "conceal" }
  | { name: "scroll"; by: number }
  /** For the fields whose pickers are the browser's own, and out of a page's reach. */
  | { name: "assign"; value: string }
  | { name: "choose"; index: number };

/** The pressed buttons of a standard gamepad, by index, and where its left stick points. */
export interface PadState {
  buttons: number[];
  stick: [x: number, y: number];
}

export interface PageApi {
  /** The player has gone to another window, or has come back after this much time. */
  setAway(isAway: boolean, passedMs: number): void;
  /** The game stopped its sound as the player went, and has not started it since. */
  isLeftSilent(): boolean;
  /** Null unplugs it. */
  setGamepad(state: PadState | null): void;
  renderOnce(): Promise<void>;
  takeSnapshot(selector: string | null): Snapshot | "not a selector";
  /** Tells whether the element was still there. */
  command(element: { id?: number; path: number[] }, command: ElementCommand): Promise<boolean>;
  /** A template's steps may lead to another site, as to sign in, and may send what they like. */
  setTakingSteps(isTaking: boolean): void;
  /** From now on this frame's real sockets only listen. Gives how many it has made. */
  muteSockets(): number;
  advance(frames: number, outlook: Outlook): Promise<Advance>;
  /** Stops waiting for whatever is pending now. */
  abandonPending(): void;
  /** Runs the game at the display's own pace, and gives the real time between frames. */
  measureFrames(durationMs: number): Promise<number[]>;
  isRendering(): Promise<boolean>;
  pulse(): Pulse;
  readScreen(): FrameScreen;
  locate(selector: string): Box[];
  /** The origins that the page's links lead to, in view or not. */
  linkedOrigins(): string[];
  /** Whether a canvas now shows the hand cursor, as games do over their buttons. */
  showsHand(): boolean;
  scrollTo(point: Point): void;
  /** Empties this page's storage and keeps it empty, so that saving on unload leaves nothing. */
  forgetStorage(): void;
  storageUse(): Promise<StorageUse | null>;
  /** Called by the script that is sent in place of an ad SDK. */
  standIn(sdk: SdkName): void;
  /** From now on, each of the virtual clock's frames is this display's. */
  setRefreshRate(hertz: number): void;
  /** How many keys this frame has heard. Null for the top frame, unless it is the only one. */
  keysHeard(): number | null;
  /** Tells the canvas under the point of a click, as if it lay in the window's corner. Gives where it does lie. */
  clickAsIfInCorner(point: Point): Point | null;
  signs(): Signs;
  /** Takes one of each of these callbacks out of those that are waiting. */
  dropLoops(names: string[]): void;
  /** Null if it throws in this frame. */
  evaluate(expression: string): { value: boolean | number | string; isTruthy: boolean } | null;
  /** How much of the frame its largest canvas fills. */
  canvasFit(): { filled: number; overflows: boolean } | null;
}
