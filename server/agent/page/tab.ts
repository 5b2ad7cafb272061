import type { Browser, BrowserContext, Page } from "playwright-core";
import type { Circumstances } from "@/core/checks/circumstances";
import type { NetworkName } from "@/core/checks/visit";
import type { Device, LogEntry } from "@/core/evidence/report";
import type { SavedState } from "@/core/evidence/saved-state";
import type { Box } from "@/core/screen/geometry";
import type { Screen } from "@/core/screen/screen";
import type { EgressRoute } from "../contract";
import { crowding } from "../crowding";
import {
  BLOCKING_WRITE,
  CONSOLE_MUTED,
  type FrameSpan,
  type PageApi,
  type PageSettings,
  type Pulse,
  SDK_EVENT_PREFIX,
} from "../injected/api";
import { type Deadline, Interruption, within } from "../interruptions";
import { Interceptor } from "../network/interceptor";
import { ServerLine } from "../network/server-line";
import { shapeNetwork } from "../network/shape-network";
import type { Role, WriteRules } from "../network/write-gate";
import { decodePicture, type Picture } from "../vision/picture";
import type { AdTraffic } from "./ad-traffic";
import type { AssetStore } from "./asset-store";
import { composeScreen, type PlacedScreen, placed } from "./compose-screen";
import type { OwnOrigin } from "./credentials";
import { deviceOptions, VIEWPORTS } from "./devices";
import type { FloodGuard } from "./flood-guard";
import { type ApiResult, Frames } from "./frames";
import type { Prelude } from "./game-page";
import { type HealthLog, mergePulses } from "./health-log";
import { InputDevice } from "./input-device";
import { refuseMixedContent } from "./mixed-content";
import { pageScript } from "./page-script";
import type { SecretKeeper } from "./secret-keeper";
import { Traffic } from "./traffic";

/** What all the tabs of one run share. */
export interface TabHost {
  browser: Browser;
  url: string;
  device: Device;
  egress?: EgressRoute;
  locale?: string;
  ownOrigin: OwnOrigin;
  keeper: SecretKeeper;
  assets: AssetStore;
  writes: WriteRules;
  deadline: Deadline;
  /** Contexts that are open, so that the run can close them however it ends. */
  contexts: Set<BrowserContext>;
  /** A page that does not answer for this long has hung. */
  hangMs: number;
  mustDraw: FrameSpan[];
  prelude?: Prelude;
  ads: AdTraffic;
  floods: FloodGuard;
  circumstances?: Circumstances;
  /** Slows every page that is on the real clock. */
  network?: NetworkName;
  /** What an earlier visit left. */
  saved?: SavedState;
  log(source: LogEntry["source"], level: LogEntry["level"], text: string): void;
}

const OPEN_MS = 60_000;
const CLOSE_MS = 5000;

/** One page in a context of its own: what it shows, and what goes wrong in it. */
export class Tab {
  readonly input: InputDevice;
  private death: Interruption | null = null;
  /** A set, since racing each answer against one lasting promise would keep every answer alive. */
  private readonly awaiting = new Set<(death: Interruption) => void>();

  private constructor(
    readonly host: TabHost,
    readonly settings: PageSettings,
    readonly log: HealthLog,
    readonly page: Page,
    readonly frames: Frames,
    readonly traffic: Traffic,
    readonly line: ServerLine,
  ) {
    this.input = new InputDevice(page, frames.session, host.device === "mobile");
    const die = (death: Interruption): void => {
      this.death ??= death;
      for (const reject of this.awaiting) reject(this.death);
    };
    page.on("crash", () => {
      log.health.tabCrashed = true;
      die(new Interruption("tab-crashed", "The game's tab crashed."));
    });
    page.on("close", () => die(new Interruption("browser-lost", "Playproof's browser closed.")));
    this.watchPage();
  }

  /** Playwright leaves some calls unanswered for ever when the browser goes in the middle of them. */
  static async open(host: TabHost, settings: PageSettings, log: HealthLog, role: Role): Promise<Tab> {
    const loss = new Interruption("browser-lost", "Playproof's browser stopped answering.");
    if (host.floods.reason) throw loss;
    let onLoss = (): void => undefined;
    const lost = new Promise<never>((_, reject) => {
      onLoss = () => reject(loss);
    });
    host.browser.once("disconnected", onLoss);
    try {
      return await within(OPEN_MS, Promise.race([Tab.prepare(host, settings, log, role), lost]), () => {
        throw loss;
      });
    } finally {
      host.browser.off("disconnected", onLoss);
    }
  }

  private static async prepare(
    host: TabHost,
    settings: PageSettings,
    log: HealthLog,
    role: Role,
  ): Promise<Tab> {
    const virtual = settings.clock === "virtual";
    const { browser, egress, assets, ownOrigin } = host;
    const line = new ServerLine(await Interceptor.of(browser), host.writes, role);
    const { recordedSockets } = line;
    const context = await browser.newContext({
      ...deviceOptions(host.device, browser.version()),
      locale: host.locale ?? "en-US",
      acceptDownloads: false,
      // A service worker would outlive a reload and keep its own time, and its requests would lack our headers.
      serviceWorkers: virtual || ownOrigin.hasHeaders ? "block" : "allow",
      proxy: egress && { server: egress.server, username: egress.username, password: egress.password },
    });
    host.contexts.add(context);
    context.on("close", () => line.close());
    await setCookies(host, context);
    await context.addInitScript(
      await pageScript({ ...settings, saved: host.saved?.origins, recordedSockets }),
    );
    if (virtual) await context.route(/^http/, (route) => assets.serve(route).catch(() => undefined));
    await refuseMixedContent(context, host.circumstances);
    const blocked = await host.ads.guard(context, virtual);
    const page = await context.newPage();
    host.floods.watch(page);
    line.watchPage(page);
    const traffic = new Traffic(page, assets, line.gate, ({ state, status, url }) =>
      host.log("network", state === "blocked" ? "info" : "warning", `${status ?? state} ${url}`),
    );
    const frames = await Frames.attach(page, (session) =>
      Promise.all([
        traffic.watch(session, blocked),
        line.watchProcess(session),
        shapeNetwork(session, virtual ? undefined : host.network, recordedSockets !== null),
        ownOrigin.addHeaders(session),
        host.floods.watchMemory(session),
        virtual && session.send("Animation.setPlaybackRate", { playbackRate: 0 }),
      ]),
    );
    return new Tab(host, settings, log, page, frames, traffic, line);
  }

  private watchPage(): void {
    const { page, host } = this;
    page.on("pageerror", (error) => {
      const text = error.name && error.name !== "Error" ? `${error.name}: ${error.message}` : error.message;
      const { message } = this.log.noteError(host.keeper.mask(text), this.line.gate.hadInput);
      host.log("exception", "error", message);
    });
    page.on("console", (message) => {
      const [type, text] = [message.type(), message.text()];
      if (text === BLOCKING_WRITE) return this.line.gate.answerAtOnce();
      if (text === CONSOLE_MUTED) host.floods.wasMuted = true;
      if (text.startsWith(SDK_EVENT_PREFIX)) return host.ads.noteEvent(text.slice(SDK_EVENT_PREFIX.length));
      if (type === "error" || type === "warning") this.log.noteConsole(host.keeper.mask(text));
      host.log("console", type === "error" || type === "warning" ? type : "info", text);
    });
    page.on("websocket", (socket) =>
      socket.on(
        "socketerror",
        () => this.line.isLive && host.assets.noteSocketFailure(socket.url(), page.url()),
      ),
    );
    page.on("dialog", (dialog) => void dialog.accept().catch(() => undefined));
    page.on("download", (download) =>
      host.log("download", "info", `Refused ${download.suggestedFilename()}`),
    );
    page.on("filechooser", () => host.log("dialog", "info", "Ignored a file chooser"));
    page.context().on("page", (popup) => {
      host.log("popup", "info", `Closed ${popup.url()}`);
      void popup.close().catch(() => undefined);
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
    if (sockets.count <= inFrames || this.page.workers().length === 0) return;
    const sessions = new Set((await this.frames.all()).map(({ session }) => session));
    await this.answer(Promise.all([...sessions].map((each) => shapeNetwork(each, this.host.network, true))));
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
    const capture = (): Promise<{ data: string }> =>
      this.frames.session.send("Page.captureScreenshot", { format: "png", optimizeForSpeed: true });
    // A capture fails if it meets a navigation.
    const { data } = await this.answer(capture().catch(() => this.page.waitForTimeout(200).then(capture)));
    const picture = await decodePicture(Buffer.from(data, "base64"));
    const { keeper } = this.host;
    return keeper.secrets.length > 0 ? keeper.paintOver(picture, await this.readScreen()) : picture;
  }

  /** Null while a script or style sheet in the head still holds back the first paint. */
  async pictureIfRendered(): Promise<Picture | null> {
    const [main] = await this.frames.all();
    return main && (await this.answer(this.frames.call(main, "isRendering"))) ? this.picture() : null;
  }

  async close(): Promise<void> {
    const context = this.page.context();
    if (!this.log.health.hung) await within(CLOSE_MS, this.traffic.end(), () => undefined);
    await closeContext(context);
    await within(CLOSE_MS, this.traffic.end(), () => undefined);
    this.host.contexts.delete(context);
  }
}

/** The game's own cookies, over any that an earlier visit left. */
export async function setCookies({ saved, ownOrigin }: TabHost, context: BrowserContext): Promise<void> {
  if (saved?.cookies.length) await context.addCookies(saved.cookies);
  await ownOrigin.setCookies(context);
}

const closings = new WeakMap<BrowserContext, Promise<void>>();

/** Playwright answers a second `close` at once, so every caller is given the first to wait for. */
export function closeContext(context: BrowserContext): Promise<void> {
  const closing = closings.get(context) ?? context.close().catch(() => undefined);
  closings.set(context, closing);
  return within(CLOSE_MS, closing, () => undefined);
}
