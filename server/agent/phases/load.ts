import { diagnose } from "@/core/audits/judge";
import type { Evidence, LoadEvidence, UnreachableCause } from "@/core/evidence";
import { summarise } from "../interaction/sight";
import { isInterruption, messageOf } from "../interruptions";
import { HealthLog } from "../page/health-log";
import { Tab } from "../page/tab";
import { throttle } from "../page/traffic";
import { pageSettings, type Run } from "../run";
import { awaitArrival, MAX_STRETCH } from "./arrival";
import type { PhasePlan } from "./attempts";

const CAUSES: [RegExp, UnreachableCause][] = [
  [/Download is starting/, "download"],
  [/INTERNET_DISCONNECTED|NAME_RESOLUTION_FAILED|NETWORK_CHANGED|PROXY_CONNECTION_FAILED/, "offline"],
  [/NAME_NOT_RESOLVED/, "dns"],
  [/ERR_CERT|ERR_SSL/, "tls"],
  [/Timeout|TIMED_OUT/, "timeout"],
  [/ERR_CONNECTION|ERR_TUNNEL|ADDRESS_UNREACHABLE|EMPTY_RESPONSE/, "connect"],
  [/net::ERR_/, "other"],
];

/** Opens the address, and notes in `load` why no page came, if none did. */
async function navigate(tab: Tab, load: LoadEvidence, limitMs: number): Promise<void> {
  const { url, egress } = tab.host;
  let lastUrl = url;
  tab.page.on("request", (request) => {
    if (request.isNavigationRequest() && !request.frame().parentFrame()) lastUrl = request.url();
  });
  const fromProxy = (): LoadEvidence["failure"] =>
    egress?.failureFor(URL.parse(lastUrl)?.hostname ?? "") ?? null;
  try {
    const response = await tab.page.goto(url, { waitUntil: "commit", timeout: limitMs });
    load.status = response?.status() ?? null;
    if (response?.headers()["x-playproof-egress"])
      load.failure = fromProxy() ?? { cause: "connect", detail: lastUrl };
  } catch (error) {
    const detail = messageOf(error).replace(/^page\.goto: /, "");
    // An error status with an empty body gets the browser's own page.
    if (/HTTP_RESPONSE_CODE_FAILURE|INVALID_AUTH_CREDENTIALS/.test(detail)) {
      await tab.traffic.end();
      load.status = tab.host.assets.resources.findLast(({ type }) => type === "document")?.status ?? null;
      if (load.status !== null && !fromProxy()) return;
    }
    const cause = CAUSES.find(([pattern]) => pattern.test(detail))?.[1];
    if (!cause) throw error;
    load.failure = fromProxy() ?? { cause, detail };
  }
}

async function loadOnce(run: Run, evidence: Evidence): Promise<LoadEvidence> {
  const { host, journal, limitsMs } = run;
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
  const tab = await Tab.open(host, pageSettings(run, "real"), log);
  try {
    if (run.network && !run.host.network) await tab.answer(throttle(tab.frames.session, run.network));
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
    await tab.close();
  }
}

/** Loads the game once on the real clock, as a player would. Its files are kept for the twins. */
export function loadPhase(
  run: Run,
  evidence: Evidence,
): PhasePlan<"first visit" | "a fresh browser context"> {
  return {
    name: "load",
    opening: "Opening the game",
    first: "first visit",
    async attempt() {
      const hadStandIns = run.host.ads.standsIn;
      let load = await loadOnce(run, evidence);
      if (!hadStandIns && run.host.ads.standsIn) {
        run.journal.decide(
          "Load again, with a stand-in for the ad SDK",
          "A check must not count as an ad's audience.",
        );
        load = await loadOnce(run, evidence);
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
