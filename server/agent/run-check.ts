import { blockedAdScripts } from "@/core/audits/blocked-ads";
import { diagnose, judge } from "@/core/audits/judge";
import { footprintOf } from "@/core/changes/footprint";
import { deviceUnder } from "@/core/checks/check-plan";
import type { Evidence } from "@/core/evidence/evidence";
import type { PhaseResult, Report } from "@/core/evidence/report";
import { needsFullCheck } from "@/core/repeat/short-proof";
import { maskData } from "@/core/secrets/mask";
import { planOf, withoutPasswords } from "@/core/template/variables";
import { HOUR, startOf } from "@/core/values/time";
import { buildReport } from "./build-report";
import type { CheckOptions } from "./contract";
import { otherBrowserOf } from "./driver/driver-for";
import { messageOf } from "./interruptions";
import { Advisor } from "./model/advisor";
import { reviewFrames } from "./model/review";
import { saveRecording } from "./network/saved-recording";
import { errorsIn, mapStacks } from "./page/map-stacks";
import { runPhase } from "./phases/attempts";
import { type Baseline, expectedGestures, followBaseline, hasSameSteps } from "./phases/baseline";
import type { CheckState } from "./phases/check-state";
import { confirmCause } from "./phases/confirmation";
import { discoveryPhase } from "./phases/discovery";
import { explorationPhase } from "./phases/exploration";
import { loadPhase } from "./phases/load";
import { untriedTemplate } from "./phases/steps";
import { OtherChecks } from "./probes/other-checks";
import { prepareReturn } from "./probes/return-visit";
import { compareWithChromium, runProbes } from "./probes/run-probes";
import { shortProofPhase } from "./repeat/prove-unchanged";
import { type Run, withRun } from "./run";
import { EVIDENCE_FILE, REPORT_FILE, readEvidence } from "./saved-run";
import { guidanceFor } from "./template/step-guide";

/** The same seed every time gives the same play, and so the same verdict. */
const DEFAULT_SEED = 1;

function floodOf({ floods, egress }: Run["host"]): Evidence["flood"] {
  const cutOff = floods.reason ?? (egress?.isSpent?.() ? "It moved more data than one run may" : null);
  return cutOff || floods.wasMuted ? { cutOff } : undefined;
}

async function gather(
  run: Run,
  state: CheckState,
  baseline: Baseline | null,
  phases: PhaseResult[],
): Promise<void> {
  const { evidence } = state;
  await runPhase(run, phases, loadPhase(run, state));
  if (diagnose(evidence)) return state.visit?.page.tab.close();
  if (state.lastFull) {
    await runPhase(run, phases, shortProofPhase(run, state, state.lastFull));
    if (evidence.short) return;
    // The search takes its place among the phases.
    phases.pop();
  }
  await runPhase(run, phases, discoveryPhase(run, state));
  const { sitting } = state;
  if (sitting?.proof)
    await runPhase(run, phases, explorationPhase(run, state, sitting, expectedGestures(baseline)));
  await state.sitting?.close();
}

/**
 * Checks one game. A fault of the game or of the browser ends in a report. Only an abort, a variable
 * with no value, or a store that cannot be written to, rejects.
 */
export async function runCheck(options: CheckOptions): Promise<Report> {
  const plan = options.template ? planOf(options.template, options.variables) : null;
  const source = options.template && withoutPasswords(options.template);
  const { circumstances } = options;
  const device = deviceUnder(circumstances?.condition, options.device ?? "desktop");
  const [baselineEvidence, previousEvidence, lastPassing, latest, lastFull] = await Promise.all([
    readEvidence(options.baseline),
    readEvidence(options.previous),
    readEvidence(options.lastPassing),
    readEvidence(options.latest),
    readEvidence(options.lastFull),
  ]);
  const browser = otherBrowserOf(options.browser);
  // Two browsers differ in every picture and in the words of every error.
  const baseline =
    options.baseline && baselineEvidence && baselineEvidence.browser === browser
      ? { evidence: baselineEvidence, files: options.baseline }
      : null;
  const lastRun = options.previous &&
    previousEvidence && { evidence: previousEvidence, files: options.previous };
  const previous = [previousEvidence, baselineEvidence].find(
    (earlier) =>
      earlier?.device === device && earlier.session?.search.proved && hasSameSteps(earlier, source),
  );
  const toured = [latest, previous].find(
    (earlier) => earlier?.tour && earlier.device === device && hasSameSteps(earlier, source),
  );
  const followsPlain = Boolean(circumstances?.condition ?? browser);
  const seed = options.seed ?? previous?.seed ?? DEFAULT_SEED;
  // Games that seed themselves from the date then repeat within the hour.
  const epochMs = startOf(HOUR, Date.now());
  const parameters = { device, seed, epochMs, drawsInWorker: false, circumstances, secrets: plan?.secrets };

  return withRun(options, parameters, async (run) => {
    const { host, journal } = run;
    const { secrets } = host.keeper;
    const { writes } = host;
    writes.repeatsSteps = plan?.repeatable ?? false;
    const evidence: Evidence = {
      version: 1,
      url: options.url,
      device,
      depth: options.depth ?? "standard",
      seed,
      epochMs,
      browser,
      browserVersion: host.driver.version,
      ignore: options.ignore,
      ownFailure: null,
      load: null,
      ...(plan && source && { template: untriedTemplate(plan, source) }),
      session: null,
      confirmation: null,
      get resources() {
        return host.assets.resources;
      },
      performance: null,
      baseline: null,
      ...(circumstances && { circumstances }),
      playedWithoutAds: [previousEvidence, baselineEvidence].some(
        (earlier) => earlier?.session?.search.proved && blockedAdScripts(earlier).length > 0,
      ),
      playedBefore: Boolean(previous),
      probes: {},
      sdkEvents: host.ads.events,
      get writes() {
        const sent = writes.recording.exchanges.reduce((sum, { timesSent }) => sum + timesSent, 0);
        return { sent, spared: [...writes.spared], sockets: writes.recording.socketVisits > 0 };
      },
    };
    if (options.model) {
      evidence.vision = { model: options.model.name, failures: [] };
      // It would only repeat the plain run's review.
      const model = followsPlain ? { ...options.model, reviews: false } : options.model;
      run.advisor = new Advisor(model, evidence.vision, host, journal, options.signal);
    }
    const lastSeen = [lastPassing, previousEvidence, baselineEvidence].find(
      (earlier) => earlier?.device === device && earlier.template?.sightings,
    );
    const hindrance = lastFull && needsFullCheck(lastFull, host.driver.version);
    if (hindrance) journal.decide("Make a full check", hindrance);
    const state: CheckState = {
      evidence,
      lastFull: (!hindrance && lastFull) || undefined,
      sitting: null,
      previous: previous?.session ?? null,
      earlierVision: previous?.vision,
      inputSchema: options.inputSchema,
      // The plain run has the tour.
      tourPlan:
        followsPlain || options.tours === false
          ? null
          : { inputSchema: options.inputSchema, last: toured?.tour, budgetSeconds: options.budgetSeconds },
      plan,
      guidance: guidanceFor(run, evidence.template, lastSeen?.template?.sightings, options.healing),
      visit: null,
      stepsPage: null,
      clip: null,
    };
    const phases: PhaseResult[] = [];
    const ownFailure = (error: unknown): void => {
      options.signal?.throwIfAborted();
      evidence.ownFailure ??= messageOf(error);
    };

    const others = new OtherChecks({ ...options, recording: writes.recording }, runCheck, journal);
    await prepareReturn(run, evidence, options, others)
      .then(() => gather(run, state, baseline, phases))
      .then(async () => {
        if (evidence.short) return;
        await (browser
          ? compareWithChromium(run, evidence, options)
          : runProbes(run, evidence, others, previous));
        await confirmCause(run, state);
      })
      .catch(ownFailure);
    // A browser that dies takes its tabs with it, which is no crash of the game's.
    if (!host.driver.isConnected()) ownFailure("The browser closed during the check.");
    evidence.flood = floodOf(host);
    state.guidance.healer?.book.conclude(evidence);
    await runPhase(run, phases, {
      name: "evaluation",
      opening: "Weighing the evidence",
      first: "audits",
      async attempt() {
        if (baseline && !evidence.ownFailure && !evidence.short)
          await followBaseline(run, evidence, baseline).then(
            (found) => (evidence.baseline = found),
            ownFailure,
          );
        evidence.flood = floodOf(host);
        await mapStacks(host, errorsIn(evidence));
        if (run.advisor && !evidence.ownFailure && !evidence.short)
          await reviewFrames(run.advisor, evidence, journal, lastRun ?? baseline);
        const failure = await journal.album.flush();
        if (failure) ownFailure(failure);
        return null;
      },
      end() {
        const { verdict, summary, confidence } = judge(evidence);
        journal.decide(`Verdict: ${verdict}`, summary, confidence);
        return { status: "completed", message: summary };
      },
    });
    // WebGL draws its text from textures, which nothing here can read.
    const drawsUnread =
      [evidence.template, evidence.session].some((part) => part?.health?.usesWebgl) || run.drawsInWorker;
    evidence.secretsInPictures = host.keeper.isInPixels || (drawsUnread && Boolean(plan?.secrets.length));
    const report = maskData(
      buildReport(options.target ?? options.url, evidence, journal, phases, state.clip, options.model),
      secrets,
    );
    const masked = maskData(evidence, secrets);
    // It drops the numbers from its lines, after which a secret with a number in it would not be found.
    report.footprint &&= footprintOf(masked);
    await saveRecording(options.files, writes.recording, { secrets, vault: options.vault });
    await options.files.write(EVIDENCE_FILE, Buffer.from(JSON.stringify(masked)));
    await options.files.write(REPORT_FILE, Buffer.from(`${JSON.stringify(report, null, 2)}\n`));
    return report;
  });
}
