import { diagnose } from "@/core/audits/judge";
import type { NetworkName } from "@/core/checks/visit";
import type { LoadEvidence } from "@/core/evidence/evidence";
import { NavigationFailure } from "../driver/driver";
import { isInterruption } from "../interruptions";
import { HealthLog } from "../page/health-log";
import type { Tab } from "../page/tab";
import type { Run } from "../run";
import { openVisit } from "../template/first-pass";
import { summarise } from "../trial/sight";
import { awaitArrival, MAX_STRETCH } from "./arrival";
import type { PhasePlan } from "./attempts";
import type { CheckState } from "./check-state";

/** Opens the address, and notes in `load` why no page came, if none did. */
async function navigate(tab: Tab, load: LoadEvidence, limitMs: number): Promise<void> {
  const { url, egress } = tab.host;
  let lastUrl = url;
  tab.page.on("request", (request) => {
    if (request.navigates === "page") lastUrl = request.url;
  });
  const fromProxy = (): LoadEvidence["failure"] =>
    egress?.failureFor(URL.parse(lastUrl)?.hostname ?? "") ?? null;
  try {
    const response = await tab.page.goto(url, limitMs);
    load.status = response?.status ?? null;
    if (response?.headers["x-playproof-egress"])
      load.failure = fromProxy() ?? { cause: "connect", detail: lastUrl };
  } catch (error) {
    if (!(error instanceof NavigationFailure)) throw error;
    const { reason, message: detail } = error;
    if (reason === "empty-error") {
      await tab.traffic.end();
      load.status = tab.host.assets.resources.findLast(({ type }) => type === "document")?.status ?? null;
      if (load.status !== null && !fromProxy()) return;
    }
    const cause = reason === "empty-error" || reason === "interrupted" ? "other" : reason;
    load.failure = fromProxy() ?? { cause, detail };
  }
}

/** Leaves the page open for a template's steps or a short proof, which must not begin with a second visit. */
async function loadOnce(run: Run, state: CheckState): Promise<LoadEvidence> {
  const { host, journal, limitsMs } = run;
  const { evidence, plan } = state;
  const hasSteps = plan !== null && plan.steps[0]?.op !== "play";
  await state.visit?.page.tab.close();
  const log = new HealthLog();
  const load: LoadEvidence = {
    failure: null,
    attempts: (evidence.load?.attempts ?? 0) + 1,
    status: null,
    firstFrameMs: null,
    bytes: 0,
    requests: 0,
    unfinished: false,
    screen: null,
    engine: null,
    drawsInWorker: false,
    health: log.health,
    picture: null,
  };
  host.deadline.allow((MAX_STRETCH + 1) * limitsMs.load);
  host.assets.forgetAnswers();
  const visit = await openVisit(run, evidence.load ? "second look" : "visit", hasSteps, log);
  const { tab } = visit.page;
  const slowTo = (network?: NetworkName): Promise<void> =>
    tab.answer(tab.page.shapeNetwork({ network, cutsSockets: tab.line.recordedSockets !== null }));
  state.visit = null;
  try {
    await slowTo(run.network);
    const startedAt = performance.now();
    await navigate(tab, load, limitsMs.load);
    if (load.failure) return load;
    const { picture, screen, firstFrameMs, unfinished } = await awaitArrival(
      tab,
      journal,
      startedAt,
      limitsMs.load,
    );
    run.drawsInWorker = (await tab.pulse()).drawsInWorker;
    load.links = [...new Set((await tab.callAll("linkedOrigins")).flat())];
    if (hasSteps || state.lastFull) {
      await slowTo(host.network);
      state.visit = visit;
    }
    return Object.assign(load, {
      firstFrameMs,
      unfinished,
      screen: summarise(screen),
      engine: screen.engine,
      drawsInWorker: run.drawsInWorker,
      picture: picture && journal.addFrame(picture, "Loaded"),
    });
  } catch (error) {
    if (!isInterruption(error, "hung", "tab-crashed")) throw error;
    return load;
  } finally {
    load.bytes = tab.traffic.bytes;
    load.requests = tab.traffic.requests;
    load.health = structuredClone(log.health);
    await (state.visit ? tab.traffic.read() : tab.close());
    load.files = host.assets.digests;
  }
}

/** Loads the game once on the real clock, as a player would. Its files are kept for the twins. */
export function loadPhase(run: Run, state: CheckState): PhasePlan<"first visit" | "a fresh browser context"> {
  const { evidence } = state;
  return {
    name: "load",
    opening: "Opening the game",
    first: "first visit",
    async attempt() {
      const hadStandIns = run.host.ads.standsIn;
      let load = await loadOnce(run, state);
      if (!hadStandIns && run.host.ads.standsIn) {
        run.journal.decide(
          "Load again, with a stand-in for the ad SDK",
          "A check must not count as an ad's audience.",
        );
        load = await loadOnce(run, state);
      }
      evidence.load = load;
      const diagnosis = diagnose(evidence);
      // Each of these took a whole time limit, so two are enough.
      const wasSlow = load.failure?.cause === "timeout" || load.health.hung;
      const mayPass = diagnosis?.verdict === "broken" || load.failure?.cause === "offline";
      return diagnosis && mayPass && !(wasSlow && load.attempts > 1)
        ? { strategy: "a fresh browser context", because: diagnosis.finding.message }
        : null;
    },
    end() {
      const diagnosis = diagnose(evidence);
      const { picture, requests, engine } = evidence.load ?? {};
      return diagnosis
        ? { status: "failed", message: diagnosis.finding.message, picture }
        : {
            status: "completed",
            message: `Loaded ${requests} files${engine ? ` of a ${engine} game` : ""}`,
            picture,
          };
    },
  };
}
