import type { Circumstances } from "@/core/checks/circumstances";
import type { NetworkName } from "@/core/checks/visit";
import type { Phase } from "@/core/evidence/progress";
import type { Device } from "@/core/evidence/report";
import { refusesPlainSockets } from "@/core/hosts/mixed-content";
import { deniesPointerLock } from "@/core/hosts/profile";
import { givesMraid } from "@/core/portals/own-portal";
import type { CheckOptions } from "./contract";
import { driverFor } from "./driver/driver-for";
import type { PageSettings } from "./injected/api";
import { Deadline } from "./interruptions";
import { Album } from "./journal/album";
import { Journal } from "./journal/journal";
import type { Advisor } from "./model/advisor";
import { type Role, WriteRules } from "./network/write-gate";
import { WriteRecording } from "./network/write-recording";
import { AdTraffic } from "./page/ad-traffic";
import { AssetStore } from "./page/asset-store";
import { OwnOrigin } from "./page/credentials";
import { FloodGuard } from "./page/flood-guard";
import { GamePage, type PageHost } from "./page/game-page";
import { HealthLog } from "./page/health-log";
import { SecretKeeper } from "./page/secret-keeper";

const DEFAULT_LIMITS_MS: Record<Phase, number> = {
  load: 30_000,
  discovery: 150_000,
  exploration: 300_000,
  evaluation: 60_000,
};

/** After an abort, work that has not noticed its pages closing by then is left behind. */
const WIND_DOWN_MS = 5000;

/** What decides how a game behaves on the virtual clock. */
export interface RunParameters {
  device: Device;
  seed: number;
  epochMs: number;
  /** Learnt in the load phase. */
  drawsInWorker: boolean;
  circumstances?: Circumstances;
  /** Of the template. */
  secrets?: string[];
}

/** What the phases of one run share. */
export interface Run extends RunParameters {
  host: PageHost;
  journal: Journal;
  limitsMs: Record<Phase, number>;
  /** Slows the load that is measured. `host.network` slows every page. */
  network?: NetworkName;
  /** Only if there is a model. */
  advisor?: Advisor;
}

/** Does the work, and closes every page that it opened however it ends. An abort closes them at once. */
export async function withRun<T>(
  options: CheckOptions,
  parameters: RunParameters,
  work: (run: Run) => Promise<T>,
): Promise<T> {
  const { browser, url, egress, files, signal, visit } = options;
  signal?.throwIfAborted();
  const limitsMs = { ...DEFAULT_LIMITS_MS };
  for (const phase of Object.keys(limitsMs) as Phase[])
    limitsMs[phase] = options.limitsMs?.[phase] ?? limitsMs[phase];
  const driver = driverFor(browser);
  const ownOrigin = new OwnOrigin(url, visit);
  const keeper = new SecretKeeper([...(parameters.secrets ?? []), ...ownOrigin.secrets]);
  const journal = new Journal(new Album(files), keeper.secrets, options.onEvent);
  const assets = new AssetStore(ownOrigin, egress);
  const { condition, portal } = parameters.circumstances ?? {};
  const slowNetwork = condition === "slow-network" ? (visit?.network ?? "slow-4g") : undefined;
  const host: PageHost = {
    driver,
    url,
    egress,
    device: parameters.device,
    locale: visit?.locale,
    ownOrigin,
    keeper,
    assets,
    writes: new WriteRules(options.recording ?? new WriteRecording()),
    ads: new AdTraffic(assets, condition === "adblock", portal),
    floods: new FloodGuard(() => void driver.closeAll(), options.floodLimits),
    network: slowNetwork,
    circumstances: parameters.circumstances,
    deadline: new Deadline(signal),
    mustDraw: [],
    hangMs: Math.max(5000, (limitsMs.load * 2) / 3),
    log: (source, level, text) => journal.log(source, level, keeper.mask(text)),
  };
  let onAbort = (): void => undefined;
  const aborted = new Promise<never>((_, reject) => {
    onAbort = () => void driver.closeAll().then(() => setTimeout(reject, WIND_DOWN_MS).unref());
  });
  aborted.catch(() => undefined);
  signal?.addEventListener("abort", onAbort);
  try {
    const run = { ...parameters, host, journal, limitsMs, network: slowNetwork ?? visit?.network };
    const result = await Promise.race([work(run), aborted]);
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener("abort", onAbort);
    await driver.closeAll();
    await journal.album.flush();
  }
}

export function pageSettings(
  { seed, epochMs, drawsInWorker, circumstances }: RunParameters,
  clock: PageSettings["clock"],
): PageSettings {
  const { host, condition } = circumstances ?? {};
  return {
    clock,
    seed,
    epochMs,
    drawsInWorker,
    refusesPlainSockets: refusesPlainSockets(circumstances),
    hasMraid: givesMraid(circumstances?.portal),
    deniesStorage: condition === "no-storage",
    deniesPointerLock: host && deniesPointerLock(host),
  };
}

export function openPage(
  run: Run,
  clock: PageSettings["clock"],
  log = new HealthLog(),
  role?: Role,
): Promise<GamePage> {
  return GamePage.open(run.host, pageSettings(run, clock), log, role);
}
