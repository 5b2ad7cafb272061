import type { Evidence } from "../evidence/evidence";
import type { Finding, Metrics, Scores, Verdict } from "../evidence/report";
import { FRAME_MS } from "../input/gesture";
import { percentile } from "../maths/statistics";
import { errorsOf, lostFiles } from "./audit";

/** 100 up to `good`, 0 from `bad`, and in between by ratio. */
function scale(value: number | null | undefined, good: number, bad: number): number | null {
  if (value === null || value === undefined) return null;
  return Math.round(100 * Math.min(1, Math.max(0, Math.log(bad / value) / Math.log(bad / good))));
}

function tenths(value: number | null): number | null {
  return value === null ? null : Math.round(value * 10) / 10;
}

export function metricsOf({ load, session, performance, circumstances }: Evidence): Metrics {
  // An error page comes quickly, and would flatter the dashboard's load times.
  const loaded = load && !load.failure && (load.status ?? 200) < 400 ? load : null;
  const wayInMs = session?.search.proved ? (session.route.moves?.at(-1)?.frame ?? 0) * FRAME_MS : null;
  return {
    firstFrameMs: loaded?.firstFrameMs ?? null,
    bytes: loaded?.bytes ?? null,
    requests: loaded?.requests ?? null,
    frameMsMedian: tenths(percentile(performance?.frameGapsMs ?? [], 0.5)),
    frameMsP95: tenths(percentile(performance?.frameGapsMs ?? [], 0.95)),
    heapGrowthBytes: performance?.heapGrowthBytes ?? null,
    buildBytes: circumstances?.build?.bytes ?? null,
    timeToPlayMs: loaded?.firstFrameMs && wayInMs !== null ? Math.round(loaded.firstFrameMs + wayInMs) : null,
    frameCostMs: tenths(performance?.cpuMsPerFrame ?? null),
    peakHeapBytes: session?.health.peakHeapBytes || null,
  };
}

export function scoresOf(evidence: Evidence, verdict: Verdict, findings: Finding[]): Scores {
  const { load, session, performance, baseline } = evidence;
  const stoppedBy = (...codes: string[]): boolean =>
    findings.some(({ code, severity }) => severity === "error" && codes.includes(code));
  const played = session?.search.proved ? session : null;
  const lostPictures = lostFiles(evidence).filter(({ type, outside }) => type === "image" && !outside).length;
  const working = played
    ? played.controls.length / (played.controls.length + (baseline?.lostControls.length ?? 0) || 1)
    : 0;
  const parts = {
    load: stoppedBy("unreachable", "stuck-loading", "script-failed", "missing-asset")
      ? 0
      : scale(load?.firstFrameMs, 1000, 30_000),
    visual: stoppedBy("blank-screen", "context-lost", "shader-failed")
      ? 0
      : played && Math.max(20, 100 - 20 * lostPictures),
    controls: stoppedBy("input-dead", "cannot-start")
      ? 0
      : played && Math.round(played.search.confidence * working),
    stability: stoppedBy("frozen", "crashed", "soft-lock", "cannot-resume", "cannot-restart")
      ? 0
      : session?.play
        ? Math.max(40, 100 - 10 * errorsOf(evidence).length)
        : null,
    // Software WebGL says nothing about a player's graphics card.
    performance: session?.health.usesWebgl ? null : scale(performance?.cpuMsPerFrame, 8, 100),
  };
  const measured = Object.values(parts).filter((score) => score !== null);
  const mean = Math.round(measured.reduce((sum, score) => sum + score, 0) / measured.length);
  return { ...parts, overall: verdict === "inconclusive" ? null : verdict === "broken" ? 0 : mean };
}
