import { plays } from "../checks/check-plan";
import type { Report } from "../evidence/report";
import { revertPatch } from "../healing/apply";
import type { Patch } from "../healing/patch";
import { parseStoredTemplate } from "../template/parse";
import { isSameData } from "../values/same-data";

/** A template's text without a patch, and the first step that then differs. Null if the text does not have it. */
export function withoutPatch(source: string, patch: Patch): { source: string; index: number } | null {
  const reverted = revertPatch(source, patch).source;
  if (reverted === undefined) return null;
  const [steps = [], others = []] = [source, reverted].map(
    (text) => parseStoredTemplate(text).template?.steps,
  );
  const index = steps.findIndex((step, at) => !isSameData(step, others[at]));
  return index < 0 ? null : { source: reverted, index };
}

/**
 * What a run says of a patch in its template. `healed-again` and `failed` are of the patch's own step.
 * `failed-later` may be the patch's doing or the game's. `silent`: it never got there, or could not tell.
 */
export type Bearing = "held" | "healed-again" | "failed" | "failed-later" | "silent";

/** Two patches to one step may mend different things, and then neither says anything of the other. */
function mends({ type, insert }: Patch): "obstacle" | "wait" | "target" {
  return insert ? "obstacle" : type === "wait_tuning" ? "wait" : "target";
}

export function bearingOn(applied: Patch, index: number, report: Report): Bearing {
  const { insert } = applied;
  // A step that was put in serves the one after it.
  const isOwn = (at: number): boolean => at === index || (insert !== null && at === index + 1);
  if (report.patches.some((patch) => patch.proved && isOwn(patch.index) && mends(patch) === mends(applied)))
    return "healed-again";
  if (plays(report.verdict)) return "held";
  if (report.verdict !== "broken") return "silent";
  const failed = report.steps.find(({ status }) => status === "failed");
  if (failed && isOwn(failed.index)) return "failed";
  const gotThere = report.steps.some((step) => isOwn(step.index) && step.status === "passed");
  return gotThere ? "failed-later" : "silent";
}

/**
 * How many times running a game must pass without a patch and then fail with it, before the patch is blamed.
 * One that has passed with it may only be flaky, and would in time do so twice by chance.
 */
export function roundsToBlame(hasPassedWithIt: boolean): number {
  return hasPassedWithIt ? 5 : 2;
}
