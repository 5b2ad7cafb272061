import type { Method, Verdict } from "../evidence/report";

/** The faults that a run would meet again without playing: those of loading, drawing and a template's steps. */
const BEFORE_PLAY: Partial<Record<Verdict, string[]>> = {
  broken: [
    "unreachable",
    "step-failed",
    "script-failed",
    "stuck-loading",
    "missing-asset",
    "blank-screen",
    "bad-encoding",
    "bad-mime",
    "not-isolated",
    "mixed-content",
    "path-case",
    "site-locked",
  ],
  degraded: ["slowdown", "visual-check"],
};

export interface FailedRun {
  verdict: Verdict;
  method: Method;
  /** The first is the verdict's cause. */
  findingCodes: string[];
}

/** Whether only a run that plays the game can disprove this failure. */
export function isAboutPlay({ verdict, method, findingCodes: [code = ""] }: FailedRun): boolean {
  const beforePlay = BEFORE_PLAY[verdict];
  return beforePlay !== undefined && method !== "none" && !beforePlay.includes(code);
}
