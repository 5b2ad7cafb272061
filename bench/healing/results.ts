import * as file from "@/bench/results-file";
import type { Verdict } from "@/core/evidence/report";
import type { Decision, PatchType } from "@/core/healing/patch";
import type { CaseType } from "./cases";

/** `wrong`: the steps passed, and the page says that the true control was not the one used. */
export type Ending = "right" | "wrong" | "failed";

export interface Baselines {
  exact: Ending;
  nearest: Ending;
  /** Why the unpatched template failed. */
  failure: string | null;
}

export interface TriedPatch {
  type: PatchType;
  description: string;
  confidence: number;
  proved: boolean;
  adopted: boolean;
  decision: Decision;
}

interface Named {
  name: string;
  type: CaseType;
  split: string;
}

export interface Trial extends Named {
  /** Null if they were left out. */
  baselines: Baselines | null;
  verdict: Verdict;
  summary: string;
  patches: TriedPatch[];
  /** These two are the page's word, not the report's. */
  usedTarget: boolean;
  didHarm: boolean;
  durationMs: number;
}

export interface Dropped extends Named {
  dropped: string;
}

export type Result = Trial | Dropped;

export const readResults = file.readResults<Result>;
export const appendResult = file.appendResult<Result>;
