import type { EventEmitter } from "node:events";
import type { BrowserName } from "@/core/checks/browsers";
import type { NetworkName } from "@/core/checks/visit";
import type { UnreachableCause } from "@/core/evidence/evidence";
import type { Device, LogEntry } from "@/core/evidence/report";
import type { SavedCookie } from "@/core/evidence/saved-state";
import type { TimedInput } from "@/core/input/gesture";
import type { Layout } from "@/core/input/layouts";
import type { Box, Size } from "@/core/screen/geometry";
import type { ScriptRun } from "@/core/tour/code-share";
import type { PageApi } from "../injected/api";
import type { PageRequest, PageSocket, PausedWrite, Responder } from "./requests";

/** A browser, as one run uses it. Only what is behind this knows a browser's protocol and its errors. */
export interface Driver {
  readonly name: BrowserName;
  readonly version: string;
  isConnected(): boolean;
  /** A blank page that shares no storage with any other. */
  open(options: PageOptions): Promise<DrivenPage>;
  /** Closes every page that this driver has opened, or is opening. */
  closeAll(): Promise<void>;
}

export interface PageOptions {
  device: Device;
  /** Device pixels to a CSS pixel. Pictures and input stay in CSS pixels. Only Chromium has this, and `layout`. */
  density?: number;
  layout?: Layout;
  locale: string;
  proxy?: { server: string; username?: string; password?: string };
  /** Runs in every frame before the page's own code. */
  script: string;
  /** Added to requests for this origin alone, and not to a redirect that leaves it. */
  headers: { origin: string; values: Record<string, string> };
  /** Patterns of addresses that the page cannot fetch. */
  blockedUrls: string[];
  allowsServiceWorkers: boolean;
  /** CSS animations then move only when the page script steps them. */
  holdsAnimations: boolean;
  shape: NetworkShape;
}

export interface NetworkShape {
  network?: NetworkName;
  /** No real socket works, not even a worker's, which no page script reaches. */
  cutsSockets: boolean;
}

export interface PageEvents {
  request: [request: PageRequest];
  requestEnded: [request: PageRequest];
  /** More of an answer has come. */
  data: [url: string];
  downloaded: [bytes: number];
  /** It stays unsent unless a listener acts on it. */
  write: [write: PausedWrite];
  socket: [socket: PageSocket];
  console: [level: LogEntry["level"], text: string];
  /** `stack` is in the browser's own form, and empty if it has none. */
  exception: [text: string, stack: string];
  /** Follows an exception that had no stack, such as a syntax error, if the browser knows its place. */
  exceptionPlaced: [text: string, stack: string];
  /** The page asked for something that a check does not allow, such as a download. */
  refused: [source: LogEntry["source"], text: string];
  crash: [];
  close: [];
}

/** A page full of ad frames must not multiply the cost of every step. */
export const MAX_FRAMES = 12;

/** One document in one frame. It is the same object for as long as that document lives. */
export interface FrameHandle {
  frameId: string;
  origin: string;
}

/** Where a frame lies in the viewport, and how its own pixels scale. */
export interface FramePlace extends Box {
  scale: number;
}

export type ApiResult<Name extends keyof PageApi> = Awaited<ReturnType<PageApi[Name]>>;

/** Calls the page script in each frame, cross-origin ones included. No call counts as a player's gesture. */
export interface PageFrames {
  /** The main frame comes first. */
  all(): Promise<FrameHandle[]>;
  isMain(handle: FrameHandle): boolean;
  /** Null if the frame went away, or never ran the page script. */
  call<Name extends keyof PageApi>(
    handle: FrameHandle,
    name: Name,
    ...args: Parameters<PageApi[Name]>
  ): Promise<ApiResult<Name> | null>;
  /** Null for a frame that is not laid out. */
  place(frameId: string): Promise<FramePlace | null>;
}

/** Real input, which a page cannot tell from a player's. */
export interface PageInput {
  send(input: TimedInput): Promise<void>;
  type(text: string): Promise<void>;
  /** Lets go of everything and takes the pointer off the page, as it is when a page first loads. */
  reset(): Promise<void>;
}

/** No page came. `empty-error` is an error status with no body, and `interrupted` another navigation. */
export class NavigationFailure extends Error {
  constructor(
    readonly reason: UnreachableCause | "empty-error" | "interrupted",
    detail: string,
  ) {
    super(detail);
  }
}

export type NewCookie = SavedCookie | { name: string; value: string; url: string };

/** Each figure is the sum over the page's processes, and null if it cannot be measured. */
export interface PageMeters {
  /** What scripts hold once garbage is collected. */
  liveHeapBytes(): Promise<number | null>;
  bufferBytes(): Promise<number | null>;
  /** The main threads' own processor time, which other programs do not add to. */
  processorMs(): Promise<number | null>;
  /** From the next load on, notes which of the page's code runs. */
  watchCode(): Promise<void>;
  /** What has run since this was last asked. */
  takeCodeRun(): Promise<ScriptRun[]>;
}

export interface DrivenPage extends EventEmitter<PageEvents> {
  readonly url: string;
  readonly hasWorkers: boolean;
  readonly frames: PageFrames;
  readonly input: PageInput;
  readonly meters: PageMeters;
  /** Resolves once an answer begins, or rejects with a `NavigationFailure`. With no limit it waits for ever. */
  goto(url: string, limitMs?: number): Promise<{ status: number; headers: Record<string, string> } | null>;
  /** As a PNG. */
  screenshot(): Promise<Buffer>;
  resize(size: Size): Promise<void>;
  /** The responder added last is asked first, and none about a redirected request. Having any turns off the browser's cache. */
  respond(responder: Responder): Promise<void>;
  shapeNetwork(shape: NetworkShape): Promise<void>;
  /** Only Chromium can list them. */
  cookies?(): Promise<SavedCookie[]>;
  addCookies(cookies: NewCookie[]): Promise<void>;
  clearStorage(origins: string[]): Promise<void>;
  close(): Promise<void>;
}
