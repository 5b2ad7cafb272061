import { closest } from "fastest-levenshtein";
import { z } from "zod";
import { FINDING_CODES } from "../evidence/finding-codes";
import { amountText } from "../values/amount";
import { listOf, nameAmong } from "../values/list-of";

const REASONS = ["broken", "degraded", ...FINDING_CODES] as const;

/** An unknown code is refused, since a gate with a misspelt one could never fail. */
export const FAIL_ON = listOf(
  nameAmong(
    REASONS,
    (typed) =>
      `"${typed}" is neither broken, degraded nor a finding's code. The nearest is ${closest(typed, [...REASONS])}`,
  ),
  REASONS.length,
);
export type FailOn = z.output<typeof FAIL_ON>;

const COUNT_RULE = "must be a whole number, such as 0";
const count = z.int(COUNT_RULE).min(0, COUNT_RULE).max(10_000, COUNT_RULE);
const size = amountText("size", { mayGrow: true });
const time = amountText("time", { mayGrow: true });

/** What a check must meet, besides not being `broken`. A budget of null is none, and lifts one that is set elsewhere. */
export const GATE = z
  .strictObject({
    fail_on: FAIL_ON.describe("degraded, or codes of findings."),
    bytes: size.nullable().describe("The first download, such as 5 MB, or +10% over the baseline."),
    build_bytes: size.nullable().describe("All of a build's files, unpacked."),
    time_to_play: time.nullable(),
    frame_cost: time.nullable().describe("Processor time for one frame."),
    memory: size.nullable().describe("The JavaScript heap at its largest."),
    new_errors: count.nullable(),
    lost_controls: count.nullable(),
    lost_places: count.nullable(),
    approve_pictures: z.boolean().describe("A changed picture waits until someone approves it."),
  })
  .partial();

export type Gate = z.output<typeof GATE>;

export type GateStatus = "passed" | "failed" | "waiting" | "unknown";

export interface GateRule {
  /** Its name in a gate's file. */
  name: keyof Gate;
  rule: string;
  status: "pass" | "fail" | "waiting" | "unchecked";
  /** The figure, or why there is none. */
  measured: string;
  /** What was counted. Untrusted text. */
  details?: string[];
}

export interface GateResult {
  status: GateStatus;
  rules: GateRule[];
}
