import type { Circumstances } from "@/core/checks/circumstances";
import type { NetworkName } from "@/core/checks/visit";
import type { Device, LogEntry } from "@/core/evidence/report";
import type { SavedState } from "@/core/evidence/saved-state";
import type { Layout } from "@/core/input/layouts";
import { SDK_PATTERNS } from "@/core/network/ad-sdks";
import { TRACKER_HOSTS } from "@/core/network/trackers";
import type { Box } from "@/core/screen/geometry";
import type { Screen } from "@/core/screen/screen";
import type { EgressRoute } from "../contract";
import { crowding } from "../crowding";
import type { ApiResult, DrivenPage, Driver, PageFrames } from "../driver/driver";
import {
  BLOCKING_WRITE,
  CONSOLE_MUTED,
  type PageApi,
  type PageSettings,
  type Pulse,
  SDK_EVENT_PREFIX,
} from "../injected/api";
import { type Deadline, Interruption, within } from "../interruptions";
import { ServerLine } from "../network/server-line";
import type { Role, WriteRules } from "../network/write-gate";
import { decodePicture, type Picture } from "../vision/picture";
import type { AdTraffic } from "./ad-traffic";
import type { AssetStore } from "./asset-store";
import { composeScreen, type PlacedScreen, placed } from "./compose-screen";
import type { OwnOrigin } from "./credentials";
import { VIEWPORTS } from "./devices";
import type { FloodGuard } from "./flood-guard";
import { type HealthLog, mergePulses } from "./health-log";
import { refuseAsHost } from "./host-refusals";
import { pageScript } from "./page-script";
import type { SecretKeeper } from "./secret-keeper";
import { callSitesIn } from "./stacks/call-sites";
import { Traffic } from "./traffic";

/** What all the tabs of one run share. */
export interface TabHost {
  driver: Driver;
  url: string;
  device: Device;
  density?: number;
  layout?: Layout;
  egress?: EgressRoute;
  locale?: string;
  ownOrigin: OwnOrigin;
  keeper: SecretKeeper;
  assets: AssetStore;
  writes: WriteRules;
  deadline: Deadline;
  /** A page that does not answer for this long has hung. */
  hangMs: number;
  ads: AdTraffic;
  floods: FloodGuard;
  circumstances?: Circumstances;
  /** Slows every page that is on the real clock. */
  network?: NetworkName;
  /** What an earlier visit left. */
  saved?: SavedState;
  log(source: LogEntry["source"], level: LogEntry["level"], text: string): void;
}

const CLOSE_MS = 5000;
const TRACKER_PATTERNS = TRACKER_HOSTS.flatMap((host) => [`*://${host}/*`, `*.${host}/*`]);

/** One page in a context of its own: what it shows, and what goes wrong in it. */
export class Tab {
  readonly traffic: Traffic;
  private death: Interruption | null = null;
  /** A set, since racing each answer against one lasting promise would keep every answer alive. */
  private readonly awaiting = new Set<(death: Interruption) => void>();

  private constructor(
    readonly host: TabHost,
    readonly settings: PageSettings,
    readonly log: HealthLog,
    readonly page: DrivenPage,
    readonly line: ServerLine,
  ) {
    this.traffic = new Traffic(page, host.assets, line.gate, ({ state, status, url }) =>
      host.log("network", state === "blocked" ? "info" : "warning", `${status ?? state} ${url}`),
    );
    host.floods.watch(page);
    line.watch(page);
    this.watchPage();
  }

  static async open(host: TabHost, settings: PageSettings, log: HealthLog, role: Role): Promise<Tab> {
    if (host.floods.reason) throw new Interruption("browser-lost", "Playproof's browser stopped answering.");
    const virtual = settings.clock === "virtual";
    const { egress, ownOrigin, ads } = host;
    const line = new ServerLine(host.writes, role);
    const { recordedSockets } = line;
    const policies = host.assets.resources.flatMap(({ type, headers }) =>
      type === "document" ? (headers["content-security-policy"] ?? []) : [],
    );
    const answersAds = virtual || ads.standsIn;
    const page = await host.driver.open({
      device: host.device,
      density: host.density,
      layout: host.layout,
      locale: host.locale ?? "en-US",
      proxy: egress && { server: egress.server, username: egress.username, password: egress.password },
      script: await pageScript({ ...settings, saved: host.saved?.origins, recordedSockets, policies }),
      headers: { origin: ownOrigin.origin, values: ownOrigin.headers },
      blockedUrls: [...TRACKER_PATTERNS, ...(answersAds ? [] : SDK_PATTERNS)],
      // A service worker would outlive a reload and keep its own time, and its requests would lack our headers.
      allowsServiceWorkers: !virtual && !ownOrigin.hasHeaders,
      holdsAnimations: virtual,
      shape: { network: virtual ? undefined : host.network, cutsSockets: recordedSockets !== null },
    });
    const tab = new Tab(host, settings, log, page, line);
    const prepare = async (): Promise<void> => {
      await tab.setCookies();
      if (virtual) await page.respond(host.assets.serve);
      await refuseAsHost(page, host.circumstances);
      if (answersAds) await page.respond(ads.respond);
    };
    await tab.answer(prepare());
    return tab;
  }

  get frames(): PageFrames {
    return this.page.frames;
  }

  /** The game's own cookies, over any that an earlier visit left. */
  setCookies(): Promise<void> {
    return this.page.addCookies([...(this.host.saved?.cookies ?? []), ...this.host.ownOrigin.cookies]);
  }

  private watchPage(): void {
    const { page, host, log, line } = this;
    const die = (death: Interruption): void => {
      this.death ??= death;
      for (const reject of this.awaiting) reject(this.death);
    };
    page.on("crash", () => {
      log.health.tabCrashed = true;
      die(new Interruption("tab-crashed", "The game's tab crashed."));
    });
    page.on("close", () => die(new Interruption("browser-lost", "Playproof's browser closed.")));
    const mask = (text: string): string => host.keeper.mask(text);
    page.on("exception", (text, stack) => {
      const { message } = log.noteError(mask(text), line.gate.hadInput, () => callSitesIn(stack, mask));
      host.log("exception", "error", message);
    });
    page.on("exceptionPlaced", (text, stack) => log.noteStack(mask(text), () => callSitesIn(stack, mask)));
    page.on("console", (level, text) => {
      if (text === BLOCKING_WRITE) return line.gate.answerAtOnce();
      if (text === CONSOLE_MUTED) host.floods.wasMuted = true;
      if (text.startsWith(SDK_EVENT_PREFIX)) return host.ads.noteEvent(text.slice(SDK_EVENT_PREFIX.length));
      if (level !== "info") log.noteConsole(host.keeper.mask(text));
      host.log("console", level, text);
    });
    page.on("socket", (socket) =>
      socket.onError(() => line.isLive && host.assets.noteSocketFailure(socket.url, page.url)),
    );
    page.on("refused", (source, text) => {
      if (source === "popup") log.noteExit(/https?:\S+/.exec(text)?.[0] ?? "");
      host.log(source, "info", text);
    });
  }

  /** Waits for the page's answer, and tells a hung page and a lost browser from other failures. */
  async answer<T>(work: Promise<T>, limitMs = this.host.hangMs): Promise<T> {
    const answered = new Promise<T>((resolve, reject) => {
      if (this.death) reject(this.death);
      this.awaiting.add(reject);
      work.then(resolve, (error) => reject(this.death ?? error)).finally(() => this.awaiting.delete(reject));
    });
    // Compiling a large game's code on a busy machine is no hang.
    const patienceMs = limitMs * crowding();
    return within(patienceMs, answered, () => {
      this.log.health.hung = true;
      throw new Interruption("hung", `The page did not answer for ${Math.round(patienceMs / 1000)} seconds.`);
    });
  }

  /** Calls the page script in every frame. */
  callAll<Name extends keyof PageApi>(
    name: Name,
    ...args: Parameters<PageApi[Name]>
  ): Promise<ApiResult<Name>[]> {
    const work = async (): Promise<ApiResult<Name>[]> => {
      const handles = await this.frames.all();
      const results = await Promise.all(handles.map((handle) => this.frames.call(handle, name, ...args)));
      return results.filter((result) => result !== null);
    };
    return this.answer(work());
  }

  async pulse(): Promise<Pulse> {
    const pulse = mergePulses(await this.callAll("pulse"));
    this.log.notePulse(pulse);
    for (const message of pulse.dialogs) this.host.log("dialog", "info", message);
    for (const url of pulse.exits) this.host.log("popup", "info", `Refused to open ${url}`);
    return pulse;
  }

  /** From here on this page's play is simulated, and its server hears none of it. */
  async stopSending(): Promise<void> {
    const { gate, sockets } = this.line;
    gate.passes = "nothing";
    this.line.isMuted = true;
    if (!sockets) return;
    const inFrames = (await this.callAll("muteSockets")).reduce((sum, count) => sum + count, 0);
    // A worker's socket cannot be muted, only cut.
    if (sockets.count > inFrames && this.page.hasWorkers)
      await this.answer(this.page.shapeNetwork({ network: this.host.network, cutsSockets: true }));
  }

  readScreen(): Promise<Screen> {
    const work = async (): Promise<Screen> => {
      const handles = await this.frames.all();
      const frames = await Promise.all(
        handles.map(async (handle): Promise<PlacedScreen[]> => {
          const place = await this.frames.place(handle.frameId);
          const screen = place?.width ? await this.frames.call(handle, "readScreen") : null;
          return place && screen ? [{ screen, place, foreign: handle.origin !== handles[0]?.origin }] : [];
        }),
      );
      return composeScreen(frames.flat(), VIEWPORTS[this.host.device]);
    };
    return this.answer(work());
  }

  /** The visible elements that match, in every frame. A selector that is not valid matches none. */
  locate(selector: string): Promise<Box[]> {
    const work = async (): Promise<Box[]> => {
      const found: Box[] = [];
      for (const handle of await this.frames.all()) {
        const place = await this.frames.place(handle.frameId);
        if (place)
          found.push(
            ...((await this.frames.call(handle, "locate", selector)) ?? []).map((box) => placed(place, box)),
          );
      }
      return found;
    };
    return this.answer(work());
  }

  async picture(): Promise<Picture> {
    const picture = await decodePicture(await this.answer(this.page.screenshot()));
    const { keeper } = this.host;
    return keeper.secrets.length > 0 ? keeper.paintOver(picture, await this.readScreen()) : picture;
  }

  /** Null while a script or style sheet in the head still holds back the first paint. */
  async pictureIfRendered(): Promise<Picture | null> {
    const [main] = await this.frames.all();
    return main && (await this.answer(this.frames.call(main, "isRendering"))) ? this.picture() : null;
  }

  async close(): Promise<void> {
    if (!this.log.health.hung) await within(CLOSE_MS, this.traffic.end(), () => undefined);
    await this.page.close();
    await within(CLOSE_MS, this.traffic.end(), () => undefined);
  }
}
