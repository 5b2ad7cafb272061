import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Size } from "@/core/screen/geometry";
import type { BrowserWindow, WebDriverBrowser } from "@/server/platform/browser/webdriver/browser";
import { TOP_FRAME } from "../../injected/line/messages";
import { messageOf, within } from "../../interruptions";
import { VIEWPORTS } from "../../page/devices";
import {
  type DrivenPage,
  NavigationFailure,
  type NetworkShape,
  type NewCookie,
  type PageEvents,
  type PageMeters,
  type PageOptions,
} from "../driver";
import { isHtml } from "../gateway/document";
import type { Exchange } from "../gateway/exchange";
import { Gateway } from "../gateway/gateway";
import { type Listener, listen } from "../gateway/listener";
import type { Responder } from "../requests";
import { Frames } from "./frames";
import { InputDevice } from "./input-device";

/** A page whose policy forbids scripts never calls in. */
const CALL_IN_MS = 10_000;
const NEVER_MS = 2 ** 31 - 1;

const FAILURES: [RegExp, NavigationFailure["reason"]][] = [
  [/EPROTO|WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, "not-https"],
  [/CERT|TLS|SSL|SIGNATURE/, "tls"],
  [/ENOTFOUND|EAI_AGAIN/, "dns"],
  [/^ECONN|UNREACH/, "connect"],
];

function failureOf({ error, isDownload, request }: Exchange): NavigationFailure {
  if (isDownload) return new NavigationFailure("download", "The address is a download.");
  if (request.failure === "given-up")
    return new NavigationFailure("interrupted", "Another navigation began.");
  const { code = "" } = (error ?? {}) as { code?: string };
  const reason = FAILURES.find(([pattern]) => pattern.test(code))?.[1] ?? "other";
  return new NavigationFailure(reason, error ? messageOf(error) : `${request.url} is blocked.`);
}

/** A page in Firefox or WebKit. WebDriver gives it input and takes its pictures; all else goes by its gateway. */
export class WebDriverPage extends EventEmitter<PageEvents> implements DrivenPage {
  /** Neither browser has a way to ask. The system knows its memory, which is enough to stop a flood. */
  readonly meters: PageMeters = {
    bufferBytes: async () => this.window?.memoryBytes() ?? null,
    liveHeapBytes: async () => null,
    processorMs: async () => null,
    watchCode: async () => undefined,
    takeCodeRun: async () => [],
  };
  /** It cannot be known here, and a worker's socket must not be missed. */
  readonly hasWorkers = true;
  readonly frames = new Frames(this, () => this.viewport);
  readonly input = new InputDevice(
    (source) => this.shown.act(source),
    () => this.viewport,
  );
  private readonly gateway: Gateway;
  private viewport: Size;
  private listener: Listener | undefined;
  private window: BrowserWindow | undefined;
  private oldDatabases: string[] = [];
  private isClosed = false;
  private onDocument: ((exchange: Exchange) => void) | undefined;
  private onCallIn: (() => void) | undefined;

  constructor(options: PageOptions, script: string) {
    super();
    this.viewport = VIEWPORTS[options.device];
    this.gateway = new Gateway(options, {
      events: this,
      // Only a new document can delete a database that the old one held open, and it does so before the game asks.
      script: () =>
        `${JSON.stringify(this.oldDatabases.splice(0))}.forEach((name) => indexedDB.deleteDatabase(name));${script}`,
      onDocument: (exchange) => this.onDocument?.(exchange),
      onLine: (socket, query) => {
        const [frameId, url] = [query.get("frame") ?? "", URL.parse(query.get("url") ?? "")];
        if (!url) return socket.terminate();
        this.frames.add(socket, frameId, url.origin);
        if (frameId !== TOP_FRAME) return;
        this.gateway.pageUrl = url.href;
        this.onCallIn?.();
      },
    });
  }

  async open(browser: WebDriverBrowser): Promise<void> {
    this.listener = await listen(this.gateway);
    this.window = await browser.openWindow(this.listener.address);
    if (this.isClosed) throw new Error("The page was closed as it opened.");
    void this.window.lost.then(() => this.close());
    await this.resize(this.viewport);
    await this.input.reset();
  }

  private get shown(): BrowserWindow {
    if (!this.window) throw new Error("The page has closed.");
    return this.window;
  }

  get url(): string {
    return this.gateway.pageUrl;
  }

  async goto(url: string, limitMs = 0): ReturnType<DrivenPage["goto"]> {
    this.gateway.pageUrl = new URL(url).href;
    const answered = new Promise<Exchange>((resolve) => {
      this.onDocument = resolve;
    });
    // The old document may ask for nothing more in the new one's name.
    this.frames.forgetAll();
    const navigation = this.shown.navigate(url);
    if (!url.startsWith("http")) return navigation.then(() => null);
    const closed = new Promise<never>((_, reject) => {
      const fail = (): void => reject(new Error("The page has closed."));
      this.once("close", fail);
      void answered.then(() => this.off("close", fail));
    });
    // A browser that meets its own error page says so too, and the gateway knows the cause better.
    const refused = navigation.then(
      () => answered,
      (error) =>
        within(
          CALL_IN_MS,
          answered,
          () => Promise.reject(new NavigationFailure("other", messageOf(error))) as never,
        ),
    );
    const exchange = await within(limitMs || NEVER_MS, Promise.race([answered, refused, closed]), () => {
      throw new NavigationFailure("timeout", `No answer came from ${url} in time.`);
    });
    const { answer } = exchange;
    if (!answer || exchange.isDownload) throw failureOf(exchange);
    if (isHtml(answer.headers) && answer.status !== 204) {
      const calledIn = new Promise<void>((resolve) => {
        this.onCallIn = resolve;
        if (this.isClosed) resolve();
      });
      await within(CALL_IN_MS, calledIn, () => undefined);
    }
    return { status: answer.status, headers: answer.headers };
  }

  async screenshot(): Promise<Buffer> {
    const [main] = await this.frames.all();
    for (let left = this.shown.framesBehind; main && left > 0; left--)
      await this.frames.call(main, "renderOnce");
    // A capture fails if it meets a navigation.
    return this.shown.screenshot().catch(() => sleep(200).then(() => this.shown.screenshot()));
  }

  async resize(size: Size): Promise<void> {
    await this.shown.resize(size);
    this.viewport = size;
  }

  async respond(responder: Responder): Promise<void> {
    this.gateway.responders.unshift(responder);
  }

  async shapeNetwork(shape: NetworkShape): Promise<void> {
    this.gateway.reshape(shape);
  }

  async addCookies(cookies: NewCookie[]): Promise<void> {
    this.gateway.cookies.add(cookies);
  }

  /** The page script empties the rest. */
  async clearStorage(): Promise<void> {
    this.oldDatabases = await this.frames.emptyStores();
    await this.shown.deleteCookies();
  }

  async close(): Promise<void> {
    const { window } = this;
    this.window = undefined;
    this.listener?.close();
    this.gateway.upstream.close();
    if (!this.isClosed) this.emit("close");
    this.isClosed = true;
    this.onCallIn?.();
    await window?.close();
  }
}
