import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { CDPSession, Page } from "playwright-core";
import sharp from "sharp";
import type { SavedCookie } from "@/core/evidence/saved-state";
import type { Size } from "@/core/screen/geometry";
import type { DrivenPage, NetworkShape, NewCookie, PageEvents, PageMeters, PageOptions } from "../driver";
import type { PausedWrite, Responder } from "../requests";
import { asNavigationFailure } from "./errors";
import { Frames } from "./frames";
import { InputDevice } from "./input-device";
import type { Interceptor } from "./interceptor";
import { metersOf } from "./meters";
import { addHeaders, answerRoute, pageRequest } from "./requests";
import { shapeNetwork } from "./shape-network";

const STORAGE_TYPES = "cookies,local_storage,indexeddb,cache_storage,file_systems";

export class ChromiumPage extends EventEmitter<PageEvents> implements DrivenPage {
  readonly frames: Frames;
  readonly input: InputDevice;
  readonly meters: PageMeters;
  private shape: NetworkShape;

  constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
    private readonly interceptor: Interceptor,
    private readonly options: PageOptions,
    readonly close: () => Promise<void>,
  ) {
    super();
    this.shape = options.shape;
    this.frames = new Frames(page, session, (each) => this.prepare(each));
    this.input = new InputDevice(page, session, options.device === "mobile", options.layout);
    this.meters = metersOf(() => this.frames.sessions());
    this.passOnEvents();
    page.context().on("close", () => interceptor.forget(this.takeWrite));
  }

  private readonly takeWrite = (write: PausedWrite): void => void this.emit("write", write);

  /** For each of the page's processes. */
  private prepare(session: CDPSession): Promise<unknown> {
    const { blockedUrls, headers, holdsAnimations } = this.options;
    // Playwright says nothing between a response's headers and its end.
    const urls = new Map<string, string>();
    session.on("Network.responseReceived", ({ requestId, response }) => urls.set(requestId, response.url));
    session.on("Network.dataReceived", ({ requestId }) => this.emit("data", urls.get(requestId) ?? ""));
    session.on("Network.loadingFinished", ({ requestId, encodedDataLength }) => {
      this.emit("downloaded", encodedDataLength);
      urls.delete(requestId);
    });
    // Playwright drops the place of an error that no call led to.
    session.on("Runtime.exceptionThrown", ({ exceptionDetails }) => {
      const { exception, url, lineNumber, columnNumber } = exceptionDetails;
      const text = exception?.description ?? String(exception?.value);
      if (url && !text.includes("\n    at "))
        this.emit("exceptionPlaced", text, `    at ${url}:${lineNumber + 1}:${columnNumber + 1}`);
    });
    return Promise.all([
      session.send("Network.enable"),
      session.send("Network.setBlockedURLs", { urls: blockedUrls }),
      this.interceptor.listen(session, this.takeWrite),
      shapeNetwork(session, this.shape),
      addHeaders(session, headers),
      holdsAnimations && session.send("Animation.setPlaybackRate", { playbackRate: 0 }),
    ]);
  }

  private passOnEvents(): void {
    const { page } = this;
    page.on("crash", () => this.emit("crash"));
    page.on("close", () => this.emit("close"));
    page.on("request", (request) => this.emit("request", pageRequest(request)));
    page.on("requestfinished", (request) => this.emit("requestEnded", pageRequest(request)));
    page.on("requestfailed", (request) => this.emit("requestEnded", pageRequest(request)));
    page.on("pageerror", ({ name, message, stack = "" }) =>
      this.emit("exception", name && name !== "Error" ? `${name}: ${message}` : message, stack),
    );
    page.on("console", (message) => {
      const type = message.type();
      this.emit("console", type === "error" || type === "warning" ? type : "info", message.text());
    });
    page.on("websocket", (socket) =>
      this.emit("socket", {
        url: socket.url(),
        onSent: (listener) => socket.on("framesent", listener),
        onReceived: (listener) => socket.on("framereceived", ({ payload }) => listener(payload)),
        onError: (listener) => socket.on("socketerror", listener),
      }),
    );
    page.on("dialog", (dialog) => void dialog.accept().catch(() => undefined));
    page.on("download", (file) => this.emit("refused", "download", `Refused ${file.suggestedFilename()}`));
    page.on("filechooser", () => this.emit("refused", "dialog", "Ignored a file chooser"));
    page.context().on("page", (popup) => {
      this.emit("refused", "popup", `Closed ${popup.url()}`);
      void popup.close().catch(() => undefined);
    });
  }

  get url(): string {
    return this.page.url();
  }

  get hasWorkers(): boolean {
    return this.page.workers().length > 0;
  }

  async goto(url: string, limitMs = 0): ReturnType<DrivenPage["goto"]> {
    const response = await this.page.goto(url, { waitUntil: "commit", timeout: limitMs }).catch((error) => {
      throw asNavigationFailure(error);
    });
    return response && { status: response.status(), headers: response.headers() };
  }

  async screenshot(): Promise<Buffer> {
    const capture = (): Promise<{ data: string }> =>
      this.session.send("Page.captureScreenshot", { format: "png", optimizeForSpeed: true });
    // A capture fails if it meets a navigation.
    const { data } = await capture().catch(() => sleep(200).then(capture));
    const picture = Buffer.from(data, "base64");
    return this.options.density ? sharp(picture).resize(this.page.viewportSize()?.width).toBuffer() : picture;
  }

  resize(size: Size): Promise<void> {
    return this.page.setViewportSize(size);
  }

  async respond(responder: Responder): Promise<void> {
    // The page may have closed by the time that there is an answer.
    await this.page.context().route(/^http/, (route) => answerRoute(route, responder).catch(() => undefined));
  }

  async shapeNetwork(shape: NetworkShape): Promise<void> {
    this.shape = shape;
    await Promise.all((await this.frames.sessions()).map((session) => shapeNetwork(session, shape)));
  }

  cookies(): Promise<SavedCookie[]> {
    return this.page.context().cookies();
  }

  async addCookies(cookies: NewCookie[]): Promise<void> {
    if (cookies.length > 0) await this.page.context().addCookies(cookies);
  }

  async clearStorage(origins: string[]): Promise<void> {
    const clear = (origin: string): Promise<unknown> =>
      this.session.send("Storage.clearDataForOrigin", { origin, storageTypes: STORAGE_TYPES });
    await Promise.all(origins.map(clear));
  }
}
