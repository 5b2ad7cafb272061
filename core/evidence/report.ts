import type { Revision } from "../builds/revision";
import type { Footprint } from "../changes/footprint";
import type { BrowserName } from "../checks/browsers";
import type { Condition } from "../checks/conditions";
import type { InteractionOutcome } from "../engine/plan";
import type { GateResult } from "../gate/gate";
import type { ReportedPatch } from "../healing/patch";
import type { ModelReport } from "../model/opinion";
import type { FindingCode } from "./finding-codes";
import type { ActionRecord, DecisionRecord, Phase } from "./progress";

export const VERDICTS = ["playable", "degraded", "broken", "inconclusive"] as const;
export type Verdict = (typeof VERDICTS)[number];
export type Method = "twin" | "statistical" | "none";
export const DEVICES = ["desktop", "mobile"] as const;
export type Device = (typeof DEVICES)[number];
/** `quick` stops at proof of play, `standard` plays the game's whole loop, and `deep` explores on. */
export const DEPTHS = ["quick", "standard", "deep"] as const;
export type Depth = (typeof DEPTHS)[number];
/** The wall time of deep play. */
export const BUDGET_SECONDS = { min: 10, default: 120, max: 1800 };
export const CONTROL_KINDS = ["key", "click", "drag", "move", "touch", "wheel"] as const;
export type ControlKind = (typeof CONTROL_KINDS)[number];

/** The parts of a game that a run can get to. */
export type Reached = "menu" | "play" | "paused" | "resumed" | "ended" | "restarted" | "next-level";

export interface Coverage {
  gameSeconds: number;
  /** Moments of play that showed something new. */
  places: number;
  /** The share of the game's scripts that ran, from 0 to 1. Null where it cannot be measured, as in WebAssembly. */
  code: number | null;
}

/** The screens that a run saw, and the inputs between them. A move's ends are indexes of `screens`. */
export interface ScreenMap {
  screens: { label: string; picture: string | null }[];
  moves: { from: number; to: number; label: string }[];
}

/** A fault of the run before, whose inputs were played again. */
export interface EarlierFault {
  code: string;
  message: string;
  /** `not-reached`: the inputs no longer lead to where it showed. */
  status: "fixed" | "still-there" | "not-reached";
}

export interface PhaseResult {
  name: Phase;
  status: "completed" | "failed" | "skipped";
  attempts: number;
  durationMs: number;
}

export interface Control {
  kind: ControlKind;
  /** A key's name, or where the pointer went. */
  input: string;
  confidence: number;
  /** The same moment without the input, with it, and with the difference marked. */
  evidence: string[];
}

/** `error` stops play, `warning` is a fault that a player would notice, `note` is neither. */
export type Severity = "error" | "warning" | "note";

/** One call of an error's stack, in the game's own sources if a source map names them. Untrusted text. */
export interface StackFrame {
  file: string;
  /** Null in WebAssembly. */
  line: number | null;
  function: string | null;
}

export interface Finding {
  code: FindingCode;
  severity: Severity;
  message: string;
  fix: string;
  /** Paths of pictures in the run's evidence. */
  evidence: string[];
  /** Addresses, error texts and figures behind the finding. Untrusted text. */
  details?: string[];
  /** Of the error behind it, innermost call first. */
  stack?: StackFrame[];
  /** The fewest inputs that show it, in words. Untrusted text. */
  steps?: string[];
  /** In a report that covers several conditions: the one under which it was found. */
  condition?: Condition;
  /** In a report that covers several browsers: the further one in which it was found. */
  browser?: BrowserName;
}

/** In the order in which they are shown, which a report that has been stored does not keep. */
export const SCORE_NAMES = ["overall", "load", "visual", "controls", "stability", "performance"] as const;

/** 0-100 each; null when not measured. */
export type Scores = Record<(typeof SCORE_NAMES)[number], number | null>;

/** Measured on the real clock; null when not measured. */
export interface Metrics {
  firstFrameMs: number | null;
  bytes: number | null;
  requests: number | null;
  frameMsMedian: number | null;
  frameMsP95: number | null;
  heapGrowthBytes: number | null;
  // The rest are absent from older runs.
  /** All of a build's files. Null for an address. */
  buildBytes?: number | null;
  /** The first picture's time, and the game time that the way from there into play took. */
  timeToPlayMs?: number | null;
  /** The main thread's processor time for one frame. */
  frameCostMs?: number | null;
  peakHeapBytes?: number | null;
}

export interface FilmFrame {
  path: string;
  phase: Phase;
  elapsedMs: number;
  label: string;
}

export interface LogEntry {
  elapsedMs: number;
  source: "console" | "exception" | "network" | "dialog" | "popup" | "download";
  level: "error" | "warning" | "info";
  text: string;
}

/** How this run differs from its baseline. Faults among these are also findings. */
export interface Comparison {
  /** Sentences: files by hash, headers, outside scripts, browser version. */
  changes: string[];
  /** The same virtual moment in both runs. All three paths are in this run's evidence. */
  pictures: { label: string; before: string; after: string; marked: string; changedShare: number }[];
  // The rest are absent from older runs, and where the two runs did not both get far enough to tell.
  baseline?: Metrics;
  newErrors?: string[];
  lostControls?: string[];
  /** Screens on the baseline's map that this run did not get to. */
  lostPlaces?: string[];
}

export interface StepResult {
  index: number;
  op: string;
  status: "passed" | "healed" | "failed" | "skipped";
}

export interface PatchResult {
  type: string;
  confidence: number;
  risk: "low" | "medium" | "high";
  adopted: boolean;
}

/** One cell of the grid of device by condition. */
export interface ConditionResult {
  condition: Condition;
  device: Device;
  verdict: Verdict;
  summary: string;
  /** The cause of any verdict but `playable`. */
  code: string | null;
}

export interface BrowserResult {
  name: BrowserName;
  /** Null if it did not start. */
  version: string | null;
  verdict: Verdict;
  summary: string;
  /** The cause of any verdict but `playable`. */
  code: string | null;
  durationMs: number;
  unmeasured: string[];
}

export interface RuleResult {
  rule: string;
  status: "pass" | "fail" | "unchecked";
  /** The figure, or why there is none. */
  measured: string;
  /** The rule is settled by this condition's own check. */
  condition?: Condition;
  /** Failing it only keeps the game from one place on the portal. */
  optional?: boolean;
}

export interface PortalResult {
  name: string;
  title: string;
  /** These two are empty where a team's own portal does not give them. */
  source: string;
  asOf: string;
  rules: RuleResult[];
  /** What the game told the portal's SDK, in the order of each event's first time. */
  events: string[];
}

/** The public result of one check. Paths are relative to the run's evidence. */
export interface Report {
  version: 1;
  target: string;
  verdict: Verdict;
  confidence: number;
  summary: string;
  method: Method;
  durationMs: number;
  phases: PhaseResult[];
  controls: Control[];
  /** The cause of the verdict comes first. */
  findings: Finding[];
  scores: Scores;
  /** Empty for a run with no template. */
  steps: InteractionOutcome[];
  patches: ReportedPatch[];
  seed: number;
  /** Absent from a run that never began, and from one of release 0.1.0, which were all `standard`. */
  depth?: Depth;
  device: Device;
  /** Absent from a run that never began, and from one of release 0.1.0, which were all in Chromium. */
  browser?: { name: BrowserName; version: string };
  /** What this browser cannot tell, in sentences. Absent for Chromium. */
  unmeasured?: string[];
  /** How each browser's check ended, this one's first, if there were several. */
  browsers?: BrowserResult[];
  /** The name of the host profile that served the build. */
  host?: string;
  /** The one that this check was made under. */
  condition?: Condition;
  /** How further checks, each under one condition, ended. */
  conditions?: ConditionResult[];
  portal?: PortalResult;
  /** `short`: nothing had changed since a full check, whose verdict this is. Absent from older runs, which were all `full`. */
  kind?: "full" | "short";
  /** Only from a full check. */
  footprint?: Footprint;
  /** The build, branch and commit, if any of them is known. */
  revision?: Revision;
  /** Only if there were rules besides not being `broken`. */
  gate?: GateResult;
  /** Only with a model. Its review is opinion, and no part of the verdict or the scores. */
  model?: ModelReport;
  engine: string | null;
  metrics: Metrics;
  /** What the run got to, and so all that its verdict speaks for. Absent from older runs. */
  reached?: Reached[];
  /** These three are absent from older runs, and from one that did not play the game's loop. */
  coverage?: Coverage;
  map?: ScreenMap;
  earlierFaults?: EarlierFault[];
  /** The way from the first screen into play, in words. */
  route: string[];
  /** Game seconds played in exploration, and the wall time they took. */
  played: { gameMs: number; wallMs: number };
  film: FilmFrame[];
  /** The picture that best stands for this run in a list. */
  thumbnail: string | null;
  /** An animated WebP of the moments up to a failure. */
  clip: string | null;
  /** The game may have drawn a secret where it could not be painted over. Absent from older runs. */
  secretsInPictures?: boolean;
  comparison: Comparison | null;
  actions: ActionRecord[];
  decisions: DecisionRecord[];
  log: LogEntry[];
}

/** Whether a saved run's inputs, played again, end the same way. */
export interface ReplayResult {
  /** `unknown`: the replay could not be made, or the game does not repeat. */
  outcome: "same" | "different" | "unknown";
  summary: string;
  /** Paths in the replay's own evidence. */
  original: string | null;
  replayed: string | null;
  clip: string | null;
}
