import { isDeeper } from "../checks/depth";
import type { Depth, Report } from "../evidence/report";
import { isOfSteps } from "./cause";

export type DeeperFailure = { depth: Depth } & Pick<Report, "findings" | "reached">;
type Pass = { depth: Depth } & Pick<Report, "earlierFaults">;

/** Whether a run may have passed only because it stopped short of where a deeper one failed. */
export function isOutOfSight(failure: DeeperFailure, pass: Pass): boolean {
  if (!isDeeper(failure.depth, pass.depth)) return false;
  const faults = failure.findings.filter(({ severity }) => severity !== "note");
  if (pass.depth === "quick") {
    // Reports from before `reached` do not say, and are taken to have got into play.
    const gotIntoPlay = failure.reached?.includes("play") ?? true;
    // A template's steps are taken at any depth.
    return gotIntoPlay && faults.some(({ code }) => !isOfSteps(code));
  }
  // A standard run lacks only deep play, whose faults have steps. It plays those again, and says how that went.
  const isFixed = (code: string): boolean => {
    const retried = pass.earlierFaults?.filter((earlier) => earlier.code === code) ?? [];
    return retried.length > 0 && retried.every(({ status }) => status === "fixed");
  };
  return faults.some(({ code, steps }) => steps && !isFixed(code));
}
