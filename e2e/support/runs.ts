import type { Progress } from "@/core/evidence/progress";
import type { Device, Report, Verdict } from "@/core/evidence/report";
import { claimRun } from "@/server/services/runs/claim-run";
import { completeRun } from "@/server/services/runs/end-run";
import { recordEvents, type StoredEvent } from "@/server/services/runs/record-events";
import type { Member } from "./members";

// No worker runs beside these helpers, so nothing ever asks for this address.
export const GAME_URL = "https://games.example/space-hop/";

export function progress(change: Partial<Progress> = {}): Progress {
  return {
    phase: "load",
    status: "started",
    progress: 1,
    message: "Opening",
    hint: "acting",
    elapsedMs: 5,
    ...change,
  };
}

export function recordsSaying(text: string): StoredEvent[] {
  const moment = { elapsedMs: 12.5, phase: "discovery", reasoning: text } as const;
  return [
    {
      type: "progress",
      progress: progress({ message: text, evidence: { screenshot: "frames/1.webp", action: text } }),
    },
    { type: "action", action: { ...moment, action: text, outcome: text } },
    { type: "decision", decision: { ...moment, decision: text, confidence: 80.5 } },
    { type: "control", control: { kind: "key", input: "Space", confidence: 60, evidence: [] } },
  ];
}

export function report(verdict: Verdict, summary = `It is ${verdict}.`): Report {
  return {
    version: 1,
    target: GAME_URL,
    verdict,
    confidence: 90,
    summary,
    method: "twin",
    durationMs: 1234.5,
    phases: [],
    controls: [],
    findings: [],
    scores: { load: 90, visual: null, controls: null, stability: null, performance: null, overall: 90 },
    steps: [],
    patches: [],
    seed: 1,
    device: "desktop",
    engine: null,
    metrics: {
      firstFrameMs: 80,
      bytes: 900,
      requests: 1,
      frameMsMedian: null,
      frameMsP95: null,
      heapGrowthBytes: null,
    },
    route: [],
    played: { gameMs: 0, wallMs: 0 },
    film: [],
    thumbnail: "frames/1.webp",
    clip: null,
    comparison: null,
    actions: [],
    decisions: [],
    log: [],
  };
}

export async function runningRun({ api, workspace, scope }: Member, settings = {}, url = GAME_URL) {
  const { device, ...rest } = settings as { device?: Device };
  const devices = device && [device];
  const { runId } = await api.games.checkUrl({ workspace, url, settings: { devices, ...rest } });
  return (await claimRun(scope, runId))!;
}

export async function finishedRun(member: Member, verdict: Verdict, settings = {}) {
  const run = await runningRun(member, settings);
  await recordEvents(member.scope, run, recordsSaying("Pressed Space"));
  await completeRun(member.scope, run, report(verdict));
  return run;
}
