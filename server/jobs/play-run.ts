import { conditionOf, isBrowser } from "@/core/checks/variants";
import type { Report } from "@/core/evidence/report";
import { settingOf } from "@/core/portals/own-portal";
import type { Run } from "@/db/schema/runs";
import { runCheck } from "@/server/agent/run-check";
import { isConnectionLoss } from "@/server/platform/database/database-failure";
import { previousBuildOf } from "@/server/services/builds/previous-build";
import { carrierOf } from "@/server/services/conditions/carried-state";
import { attemptKey, type RunAttempt } from "@/server/services/evidence/locations";
import { healingOfRun } from "@/server/services/healing/healing-of-run";
import { modelOfRun } from "@/server/services/model/workspace-model";
import { chooseReferences } from "@/server/services/runs/choose-references";
import { claimRun } from "@/server/services/runs/claim-run";
import { completeRun, failRun, releaseRun } from "@/server/services/runs/end-run";
import { standingCheck } from "@/server/services/runs/standing-check";
import { stepsOfRun } from "@/server/services/templates/template-of-run";
import { RunRecorder } from "./run-recorder";
import { evidenceIn, type JobContext, ownFailure, withStage } from "./stage";
import { StallWatch } from "./stall-watch";
import { limitsOf, visitOf } from "./visit";

/** Makes one attempt at a run. Rejects when the queue should try again. */
export async function playRun(job: JobContext, runId: string): Promise<void> {
  const cancelled = new AbortController();
  // Listening before the claim leaves no moment in which a cancel goes unheard.
  const stopListening = job.platform.bus.onSignal((signal) => {
    if (signal.type === "cancelled" && signal.runId === runId) cancelled.abort();
  });
  try {
    const run = await claimRun(job, runId);
    if (run) await attempt(job, run, cancelled.signal);
  } finally {
    stopListening();
  }
}

/** Resolves only once the run has ended. A job that finished sooner would leave its run waiting for ever. */
async function attempt(job: JobContext, run: Run, cancelled: AbortSignal): Promise<void> {
  const { log } = job.platform;
  const recorder = new RunRecorder(job, run);
  const signal = AbortSignal.any([job.signal, cancelled, recorder.lost]);
  const stalls = new StallWatch();
  let report: Report;
  let lastFull: RunAttempt | undefined;
  try {
    report = await standingCheck(job, run)
      .then((standing) => {
        lastFull = standing;
        return check(job, run, { recorder, signal, lastFull });
      })
      .finally(() => {
        stalls.stop();
        return recorder.close();
      });
    if (stalls.happened && report.verdict !== "playable")
      job.interrupt(new Error("The worker stood still during the check."));
    // Ctrl+C reaches the browser too, and its death is no verdict on the game.
    signal.throwIfAborted();
  } catch (err) {
    if (cancelled.aborted) return;
    if (signal.aborted || isConnectionLoss(err)) {
      log.warn({ err, runId: run.id }, "A run was interrupted");
      await releaseRun(job, run);
      throw err;
    }
    log.error({ err, runId: run.id }, "A run could not be made");
    if (await failRun(job, run, ownFailure(err))) return;
    throw err;
  }
  // Whoever took it may be a worker that woke after its lease, and has no job left to finish it with.
  if (!(await completeRun(job, { ...run, fullRunId: lastFull?.id }, report)))
    throw new Error("The run is no longer this attempt's.");
  log.info({ runId: run.id, verdict: report.verdict, durationMs: report.durationMs }, "A run ended");
}

async function check(
  job: JobContext,
  run: Run,
  { recorder, signal, lastFull }: { recorder: RunRecorder; signal: AbortSignal; lastFull?: RunAttempt },
): Promise<Report> {
  const { baseline, previous, latest } = await chooseReferences(job, run);
  const visit = await visitOf(job, run);
  const { healing, lastPassing } = await healingOfRun(job, run);
  const carried = await carrierOf(job, run);
  const previousBuildId = await previousBuildOf(job, run);
  const steps = await stepsOfRun(job, run, previousBuildId);
  const model = await modelOfRun(job, run);
  return withStage(job, { ...run, previousBuildId }, (stage, served) =>
    runCheck({
      ...stage,
      ...steps,
      signal,
      vault: job.platform.vault,
      target: run.target,
      device: run.device,
      depth: run.depth,
      budgetSeconds: run.budgetSeconds,
      inputSchema: run.inputSchema ?? undefined,
      visit,
      limitsMs: limitsOf(run),
      ignore: run.ignoredFindings,
      files: evidenceIn(job, attemptKey(run), run),
      baseline: baseline && evidenceIn(job, attemptKey(baseline)),
      previous: previous && evidenceIn(job, attemptKey(previous)),
      control: isBrowser(run.condition) ? previous && evidenceIn(job, attemptKey(previous)) : undefined,
      latest: latest && evidenceIn(job, attemptKey(latest)),
      lastFull: lastFull && evidenceIn(job, attemptKey(lastFull)),
      circumstances: {
        host: served?.host,
        build: served?.build,
        condition: conditionOf(run.condition),
        portal: (!run.condition && settingOf(run)) || undefined,
      },
      previousBuild: served?.previous,
      carried,
      healing,
      model,
      lastPassing: lastPassing && evidenceIn(job, attemptKey(lastPassing)),
      onEvent: (event) => recorder.record(event),
    }),
  );
}
