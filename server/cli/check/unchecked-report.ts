import { PHASES } from "@/core/evidence/progress";
import type { Report } from "@/core/evidence/report";

type KnownFields = Pick<Report, "target" | "device" | "seed" | "durationMs">;

const LOCAL_FIX = "Run `playproof doctor`, which tests the browser and says what to install.";

/** The report for a target that the agent never got to judge, so that every target still has one. */
export function uncheckedReport(known: KnownFields, reason: string, fix = LOCAL_FIX): Report {
  return {
    version: 1,
    ...known,
    verdict: "inconclusive",
    confidence: 0,
    summary: "Playproof could not run this check, so nothing is known about the game.",
    method: "none",
    phases: PHASES.map((name) => ({ name, status: "skipped", attempts: 0, durationMs: 0 })),
    controls: [],
    findings: [
      {
        code: "check-failed",
        severity: "error",
        message: reason,
        fix,
        evidence: [],
      },
    ],
    scores: { load: null, visual: null, controls: null, stability: null, performance: null, overall: null },
    steps: [],
    patches: [],
    engine: null,
    metrics: {
      firstFrameMs: null,
      bytes: null,
      requests: null,
      frameMsMedian: null,
      frameMsP95: null,
      heapGrowthBytes: null,
    },
    route: [],
    played: { gameMs: 0, wallMs: 0 },
    film: [],
    thumbnail: null,
    clip: null,
    comparison: null,
    actions: [],
    decisions: [],
    log: [],
  };
}
