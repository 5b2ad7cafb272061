import type { Circumstances } from "@/core/checks/circumstances";
import type { Visit } from "@/core/checks/visit";
import type { AgentEvent, Phase } from "@/core/evidence/progress";
import type { Depth, Device } from "@/core/evidence/report";
import type { SavedState } from "@/core/evidence/saved-state";
import type { HealingContext } from "@/core/healing/settings";
import type { InputSchema } from "@/core/input/input-schema";
import type { Model } from "@/core/model/model";
import type { OpenList, RecordedInput } from "@/core/template/recording";
import type { Template } from "@/core/template/template";
import type { Variables } from "@/core/template/variables";
import type { Vault } from "@/server/platform/vault";
import type { Browser } from "./driver/driver-for";
import type { WriteRecording } from "./network/write-recording";
import type { FloodLimits } from "./page/flood-guard";

/** Where a run's files go. Paths are relative, such as `frames/12.webp`. */
export interface EvidenceWriter {
  write(path: string, bytes: Uint8Array): Promise<void>;
}

/** An earlier run's files. Resolves to null for a file that is not there. */
export interface EvidenceReader {
  read(path: string): Promise<Uint8Array | null>;
}

/** The proxy that all of a run's browser traffic goes through. */
export interface EgressRoute {
  server: string;
  username?: string;
  password?: string;
  /** Why the proxy could not reach a host name, if it could not. */
  failureFor(hostname: string): EgressFailure | undefined;
  /** It has carried all that a run may, and passes nothing more. */
  isSpent?(): boolean;
}

export interface EgressFailure {
  /** `refused`: our own policy. `offline`: this machine has no network or no resolver. */
  cause: "refused" | "offline" | "dns" | "connect";
  detail: string;
}

interface AgentHost {
  browser: Browser;
  url: string;
  files: EvidenceWriter;
  egress?: EgressRoute;
  visit?: Visit;
  /** For a template's variables. */
  variables?: Variables;
  /** Seals the server's answers that are kept with a run, over and above the run's own secrets. */
  vault?: Vault;
  /** What the game's server has heard already, from a check that this one is part of. */
  recording?: WriteRecording;
  onEvent?: (event: AgentEvent) => void;
  /** Cancels the run: its pages close, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
}

export type BrowserLoan = <T>(
  work: (host: Pick<AgentHost, "browser" | "egress">) => Promise<T>,
) => Promise<T>;

export interface CheckOptions extends AgentHost {
  /** What the report calls the target, when that is not `url`. */
  target?: string;
  device?: Device;
  depth?: Depth;
  /** The wall time of deep play. */
  budgetSeconds?: number;
  seed?: number;
  inputSchema?: InputSchema;
  /** With none, the run is `play` alone. */
  template?: Template;
  limitsMs?: Partial<Record<Phase, number>>;
  floodLimits?: Partial<FloodLimits>;
  /** Finding codes to leave out. One that is the cause of `broken` or `inconclusive` always stays. */
  ignore?: string[];
  /** The run to compare with. */
  baseline?: EvidenceReader;
  /** The run whose route and controls are tried first. The baseline, by default. */
  previous?: EvidenceReader;
  /** The run whose faults are played first, and from whose places deep play goes on. `previous`, by default. */
  latest?: EvidenceReader;
  /** A recent full check that passed with these same settings. If nothing has changed since, a short proof is enough. */
  lastFull?: EvidenceReader;
  /** False leaves the tour out, as of a check that is made only to compare with. */
  tours?: boolean;
  /** With this, a step that fails is patched where that can be proved right. */
  healing?: HealingContext;
  /** The last run whose steps passed, which knows how their targets looked. `previous`, by default. */
  lastPassing?: EvidenceReader;
  /** Asked where heuristics are not sure, for a template's goal and questions, and for a review. */
  model?: Model;
  circumstances?: Circumstances;
  /** A check of the same build in Chromium with no condition, just made. Without it, a condition's check makes one if it must. */
  control?: EvidenceReader;
  /** For a check in another browser: lends a Chromium, in which a control that seems lost is tried again. */
  inChromium?: BrowserLoan;
  /** For `returning`: the build that the earlier visit was to. This build, by default. */
  previousBuild?: PreviousBuild;
  /** For `returning`: what the last such check left, which this one goes on from and then replaces. */
  carried?: { read(): Promise<SavedState | null>; write(state: SavedState): Promise<void> };
}

/** An older build, on the same origin as the one that is checked. */
export interface PreviousBuild {
  url: string;
  /** The old build answers for as long as the work takes, and the new one afterwards. */
  whileServed<T>(work: () => Promise<T>): Promise<T>;
}

export interface ReplayOptions extends AgentHost {
  saved: EvidenceReader;
  /** For someone who watches: the game's real pace, with every frame drawn. */
  paced?: boolean;
}

export interface RecordOptions extends AgentHost {
  device?: Device;
  /** The next input that is waiting, if one is. A click's point is in shares of the picture's width and height. */
  nextInput(): RecordedInput | undefined;
  isOver(): boolean;
  /** Told after each input, with the options of a drop-down if that was a click on one. */
  onTemplate(template: Template, list?: OpenList): void;
}
