import * as file from "@/bench/results-file";
import type { Method, Report, Verdict } from "@/core/evidence/report";
import type { ModelUsage } from "@/core/model/model";
import type { BaselineResults } from "./baselines";
import type { CaseName } from "./cases";

export interface Subject {
  game: string;
  case: CaseName;
  engine: string;
  split: string;
}

export interface Dropped extends Subject {
  dropped: string;
}

/** One check of one case. */
export interface Trial extends Subject {
  repeat: number;
  busy: boolean;
  broken: boolean;
  expectedCodes: string[];
  baselines: BaselineResults;
  verdict: Verdict;
  confidence: number;
  codes: string[];
  method: Method;
  summary: string;
  durationMs: number;
  model?: { name: string; usage: ModelUsage };
}

export type Result = Trial | Dropped;

export const isTrial = (result: Result): result is Trial => "verdict" in result;
export const caseKey = (subject: Subject): string => `${subject.game}/${subject.case}`;

export function evidenceFolder(trial: Subject & Pick<Trial, "busy" | "repeat">): string {
  return `${trial.game}/${trial.case}-${trial.busy ? "busy-" : ""}${trial.repeat}`;
}

export function outcomeOf({
  verdict,
  confidence,
  summary,
  findings,
}: Pick<Report, "verdict" | "confidence" | "summary" | "findings">): Pick<
  Trial,
  "verdict" | "confidence" | "summary" | "codes"
> {
  return { verdict, confidence, summary, codes: findings.map(({ code }) => code) };
}

export const readResults = file.readResults<Result>;
export const appendResult = file.appendResult<Result>;
