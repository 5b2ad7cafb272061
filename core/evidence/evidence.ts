import type { Footprint } from "../changes/footprint";
import type { OtherBrowser } from "../checks/browsers";
import type { Circumstances, Probes, SdkEvent } from "../checks/circumstances";
import type { InteractionOutcome } from "../engine/plan";
import type { Move } from "../guided/actions";
import type { TriedPatch } from "../healing/proof";
import type { Sightings } from "../healing/sighting";
import type { Gesture, Timeline } from "../input/gesture";
import type { TrialEntry } from "../map/trial-log";
import type { Review } from "../model/opinion";
import type { ShortProof } from "../repeat/short-proof";
import type { Template } from "../template/template";
import type { TourEvidence } from "../tour/tour-evidence";
import type { Control, Depth, Device, Method, Metrics, StackFrame } from "./report";

/** Everything a run observed, as plain data. Audits see this and nothing else. */
export interface Evidence {
  version: 1;
  url: string;
  device: Device;
  depth?: Depth;
  seed: number;
  /** What the virtual clock's `Date.now()` started at. */
  epochMs: number;
  /** Absent for Chromium. */
  browser?: OtherBrowser;
  browserVersion: string;
  /** Codes of findings that the game's team has chosen not to hear of. */
  ignore?: string[];
  /** Why Playproof itself could not go on, if it could not. */
  ownFailure: string | null;
  /** The game wrote, asked for or held too much. With no `cutOff`, only its console was muted. */
  flood?: { cutOff: string | null };
  load: LoadEvidence | null;
  template?: TemplateEvidence;
  session: Session | null;
  /** Of a check that played the game's whole loop. */
  tour?: TourEvidence;
  /** A second look, on the real clock in a fresh context, taken when `session` shows a broken game. */
  confirmation: Confirmation | null;
  /** Every file that any of the run's pages asked for. */
  resources: Resource[];
  performance: PerformanceEvidence | null;
  baseline: BaselineEvidence | null;
  circumstances?: Circumstances;
  probes?: Probes;
  sdkEvents?: SdkEvent[];
  /** An earlier run played this game with an ad network's script blocked. */
  playedWithoutAds?: boolean;
  secretsInPictures?: boolean;
  /** An earlier run proved play, and its route and controls were tried first. */
  playedBefore?: boolean;
  /** How many writes the game's server heard, and the addresses that were spared some. */
  writes?: { sent: number; spared: string[]; sockets?: boolean };
  /** Only if nothing had changed since a full check. Then there is no `session`. */
  short?: ShortProof;
  /** Only in a run that had a model, or that took a way which one had found. */
  vision?: VisionEvidence;
}

export interface VisionEvidence {
  model: string | null;
  /** Why questions went unanswered. */
  failures: string[];
  /** From the first screen into play. A later run makes them again before it asks. */
  wayIn?: Move[];
  /** From the start of play to the template's goal. */
  toGoal?: Move[];
  review?: Review;
}

export interface TemplateEvidence {
  /** As it was written, with no variable's value in it. */
  source: Template;
  steps: InteractionOutcome[];
  /** How many times the steps before play were taken with the real server. */
  passes: number;
  /** Of the page on which they were last taken. */
  health: Health | null;
  /** The address of a withheld write that a failed step was waiting for. */
  awaited?: string;
  /** Only with no `play`, and only if the steps passed. */
  end?: StepsEnd;
  /** How each step's target looked, for a later run that cannot find it. */
  sightings?: Sightings;
  patches?: TriedPatch[];
}

/** The page on which a template's steps ended. */
export interface StepsEnd {
  isBlank: boolean;
  showsLoader: boolean;
  isDownloading: boolean;
  /** It has listeners for input, or something to click. */
  listens: boolean;
  fatalError: string | null;
  picture: string;
}

export type UnreachableCause =
  "dns" | "tls" | "not-https" | "connect" | "timeout" | "download" | "refused" | "offline" | "other";

export interface LoadEvidence {
  /** Why no page came, if none did. */
  failure: { cause: UnreachableCause; detail: string } | null;
  /** How many times the address was tried with this result. */
  attempts: number;
  status: number | null;
  firstFrameMs: number | null;
  bytes: number;
  requests: number;
  /** The limit passed while files were still arriving. */
  unfinished: boolean;
  screen: ScreenSummary | null;
  engine: string | null;
  drawsInWorker: boolean;
  health: Health;
  picture: string | null;
  /** These two are absent from older runs. */
  links?: string[];
  files?: Footprint["files"];
}

export interface PageError {
  message: string;
  /** Whether the page had had any input yet. */
  afterInput: boolean;
  count: number;
  stack?: StackFrame[];
}

export interface Health {
  errors: PageError[];
  hung: boolean;
  tabCrashed: boolean;
  contextLost: boolean;
  usesWebgl: boolean;
  /** Whether anything was ever seen on the game's canvas; null if it has none. */
  inked: boolean | null;
  /** A canvas has been seen with one picture and then with another. */
  canvasHasChanged?: boolean;
  /** The game makes several draw calls in frame after frame, whether or not they show. */
  keepsDrawing: boolean;
  /** What the game asked of our browser and did not get. */
  lacks: string[];
  /** What the browser said in the console of things that it refused. */
  complaints?: string[];
  /** The texts of the page's alerts. */
  dialogs?: string[];
  /** The addresses that it tried to open a window on, or to leave for. */
  exits?: string[];
  peakHeapBytes?: number;
  /** The game has sound to play, and after a gesture its audio context is still suspended. */
  silenced?: boolean;
}

export interface Resource {
  url: string;
  /** As the browser classes it: `document`, `script`, `image`, `fetch` and so on. */
  type: string;
  /** From another site than the page or frame that asked for it. */
  outside: boolean;
  /** `stalled`: asked for, and still without an answer. `mistyped`: a script answered with a web page. `withheld`: a write that was not sent. */
  state: "loaded" | "failed" | "stalled" | "mistyped" | "blocked" | "offline" | "withheld";
  status: number | null;
  bytes: number;
  sha256: string | null;
  /** The response headers that change how a browser treats a file. */
  headers: Record<string, string>;
  /** Absent for GET, and from older runs. */
  method?: string;
  /** Its `ETag`, or else its `Last-Modified`. */
  validator?: string;
  /** It is compressed, and came with no `Content-Encoding`. */
  packed?: boolean;
  /** An ad SDK that Playproof answered for. */
  standIn?: boolean;
}

export interface ScreenSummary {
  title: string;
  lines: string[];
  /** Those of the lines that stand beside the game's canvas, and not on it. */
  beside?: string[];
  hasCanvas: boolean;
  /** The page has listeners for keys or the pointer. */
  listens: boolean;
  hasPasswordField: boolean;
  hasField?: boolean;
  /** The addresses of frames large enough to hold a game. */
  embeds: string[];
}

export interface ProvedControl extends Control {
  gesture: Gesture;
  hits: number;
  /** The inputs that led to the moment where it was first seen to work. */
  provedAfter: Timeline;
}

export interface Route {
  steps: string[];
  /** Those steps as gestures, each with the frame by which it was over. */
  moves?: { gesture: Gesture; frame: number }[];
  /** From the page's start to the first moment of play. */
  timeline: Timeline;
  /** Start prompts that stay on the screen during play. */
  lingering: string[];
}

export interface SearchEvidence {
  trials: number;
  /** How many inputs had an effect. */
  effects: number;
  /** Trials since input last had any effect. */
  deadTrials: number;
  /** Every kind of input was tried on the last screen, to no effect. */
  exhausted: boolean;
  proved: boolean;
  confidence: number;
  /** A start prompt or button that was acted on and did nothing. */
  deadStart: string | null;
  /** Its words were read from pixels. */
  isStartUnsure?: boolean;
  /** The screen looked like a game: a canvas, a prompt to start, or words about keys. */
  gameLike: boolean;
  /** Input proved no play, and yet cannot be called dead. */
  mayAnswer?: boolean;
  /** Presses that did nothing got to the game's own listeners, so they may only have been wrong guesses. */
  hearsPresses?: boolean;
  /** The game's frame has been clicked, and still gets no keys. */
  lacksFocus?: boolean;
  sawMenu?: boolean;
  /** The time limit ended it, before its budget of trials did. */
  ranOutOfTime?: boolean;
  /** The last screen, with each click and drag that did nothing marked on it. */
  marked?: string;
}

export interface PlayEvidence {
  gameMs: number;
  wallMs: number;
  restarts: number;
  /** Whether input still had an effect at the end; null if that could not be tested. */
  responsive: boolean | null;
  /** That test ran out of time or showed nothing either way, and no lost game or withheld write explains it. */
  isUnclear?: boolean;
  /** The game's picture changed by itself while nothing was pressed. */
  movesAlone: boolean;
  /** It does nothing at all between inputs, as a turn-based game does. */
  rests?: boolean;
}

/** What one way of driving the game (twins, or one page) showed, from its start to its last moment. */
export interface Session {
  method: Exclude<Method, "none">;
  clock: "virtual" | "real";
  /** How many times the page was loaded. */
  loads: number;
  health: Health;
  /** `blankFrames`: for how long the latest ones have all been blank. */
  pictures: { seen: number; blank: number; blankFrames?: number };
  /** What was tried and seen. `route`, `controls` and the counts in `search` follow from it. */
  trials?: TrialEntry[];
  search: SearchEvidence;
  route: Route;
  controls: ProvedControl[];
  play: PlayEvidence | null;
  /** `stopped`: it drew or ticked frame after frame, and has ceased to. */
  loop: "none" | "running" | "stopped";
  /** An error thrown as the loop stopped, or still thrown frame after frame. */
  fatalError: string | null;
  /** The last screen says that the game is over, won or paused. */
  gameOver: boolean;
  /** The loop stopped with no word and no error, at a moment that depends on play. `lost`: also when left alone. */
  silentEnd?: "lost" | "unclear";
  /** An ad break, or a portal's pause, came after play was proved. */
  adBreakInPlay?: boolean;
  /** The latest pictures show a number that changes, and nothing else. */
  scoreOnly?: boolean;
  /** The address of a write that Playproof withheld, and whose answer the game was waiting for. */
  awaited?: string | null;
  /** Withheld writes got an empty success, as they must in a replay. */
  stoodIn?: boolean;
  screen: ScreenSummary | null;
  picture: string | null;
  /** The replay: the inputs up to the end of play, or up to the failure. */
  timeline: Timeline;
  /** The moment at the end of `timeline`. */
  ending: Checkpoint | null;
  /** Moments that a later run can reach again, to compare pictures. */
  checkpoints: Checkpoint[];
}

export interface Checkpoint {
  label: string;
  timeline: Timeline;
  /** Lossless. */
  picture: string;
  /** Picture cells that differ between twins with the same input. */
  noisyCells: number[];
  /** Twins were still alike at this moment. */
  repeatable: boolean;
}

export interface Confirmation {
  session: Session;
  /** It reached a screen that the first session never saw. */
  movedOn: boolean;
}

export interface PerformanceEvidence {
  frameGapsMs: number[];
  /** Main-thread processor time, which other programs on the machine do not add to. */
  cpuMsPerFrame: number | null;
  heapGrowthBytes: number | null;
}

/** What a baseline run showed, and what this run found when it followed it. */
export interface BaselineEvidence {
  browserVersion: string;
  firstFrameMs: number | null;
  bytes: number | null;
  errors: string[];
  resources: Resource[];
  /** These six are absent from older runs. */
  hosts?: string[];
  url?: string;
  /** It was of a build that Playproof served, and not of an address. */
  wasServed?: boolean;
  metrics?: Metrics;
  /** The screens on its map, if it made one from the same start and explored no further. */
  places?: string[];
  /** Its controls were tried at its own moments, so one that is not among the lost ones works. */
  triedControls?: boolean;
  lostControls: { label: string; tries: number; evidence: string[] }[];
  pictures: { label: string; before: string; after: string; marked: string; changedShare: number }[];
}
