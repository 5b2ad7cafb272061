import { setTimeout as sleep } from "node:timers/promises";
import { concat, FRAME_MS, idle, type TimedInput, type Timeline } from "@/core/input/gesture";
import { type FrameHandle, NavigationFailure } from "../driver/driver";
import type { FrameSpan, Look, Outlook, PageSettings } from "../injected/api";
import type { Role } from "../network/write-gate";
import { type Picture, whitePicture } from "../vision/picture";
import { VIEWPORTS } from "./devices";
import type { HealthLog } from "./health-log";
import { Tab, type TabHost } from "./tab";

/** How long time stays still for a wait that no request explains, and for decoding or compiling. */
const UNEXPLAINED_WAIT_MS = 700;
const WITHHELD_WAIT_MS = 50;
const WORK_WAIT_MS = 15_000;
/** Requests that the page script cannot see, such as `import()`, get a chance at these frames. */
const SETTLING_FRAMES = [1, 2, 4, 8, 16, 32];
const NEW_DOCUMENT_MS = 400;
/** A game that stops drawing more often than this draws on demand, and gains nothing from skipping. */
const MAX_REDRAWS = 2;
const EVERY_FRAME: FrameSpan = [0, Number.MAX_SAFE_INTEGER];
const POLL_MS = 10;

/** What stands between a page's loading and the start of its timeline: a template's steps. */
export interface Prelude {
  /** Called before each load. */
  prepare(page: GamePage): Promise<void>;
  lead(page: GamePage): Promise<void>;
}

export interface PageHost extends TabHost {
  mustDraw: FrameSpan[];
  prelude?: Prelude;
  /** Someone is watching: the virtual clock keeps to real time, and every frame is drawn. */
  isPaced?: boolean;
}

/** A game that can be played along a timeline, and taken back to its start. */
export class GamePage {
  /** Everything played since the page last loaded. */
  history: Timeline = idle(0);
  /** Of the moment at which the last `play` ended, if one was asked for. */
  fingerprint: string | null = null;
  usesWebgl = false;
  private undrawn: FrameSpan[] = [];
  private redraws = 0;
  private heldSeen = 0;
  private frameDueAt = 0;
  private readonly origins = new Set<string>();

  private constructor(
    readonly tab: Tab,
    private readonly host: PageHost,
  ) {}

  static async open(
    host: PageHost,
    settings: PageSettings,
    log: HealthLog,
    role: Role = "copy",
  ): Promise<GamePage> {
    return new GamePage(await Tab.open(host, settings, log, role), host);
  }

  get isVirtual(): boolean {
    return this.tab.settings.clock === "virtual";
  }

  /** Loads the game as a first-time visitor would get it. On the virtual clock, no time has passed yet. */
  async load(): Promise<void> {
    const { tab } = this;
    if (tab.page.url !== "about:blank") await this.forgetVisit();
    tab.log.loads++;
    tab.host.floods.startAgain(tab.page);
    tab.line.gate.startAgain();
    this.history = idle(0);
    // Going to an address with a fragment, from itself, would not load anything.
    if (tab.host.url.includes("#")) await tab.answer(tab.page.goto("about:blank"));
    const { prelude } = this.host;
    if (prelude) await tab.answer(prelude.prepare(this));
    await tab.answer(this.navigate(), 2 * tab.host.hangMs);
    await prelude?.lead(this);
    this.history = idle(0);
  }

  /** A page that is reloading itself at that moment cancels our navigation. */
  private async navigate(triesLeft = 3): Promise<void> {
    const { page, host } = this.tab;
    await page.goto(host.url).catch((error) => {
      if (triesLeft === 1 || !(error instanceof NavigationFailure && error.reason === "interrupted"))
        throw error;
      return this.navigate(triesLeft - 1);
    });
  }

  private async forgetVisit(): Promise<void> {
    const { tab } = this;
    await tab.answer(tab.page.input.reset());
    await tab.callAll("forgetStorage");
    for (const { origin } of await tab.frames.all()) if (origin.startsWith("http")) this.origins.add(origin);
    await tab.answer(Promise.all([tab.page.clearStorage([...this.origins]), tab.traffic.end()]));
    await tab.answer(tab.setCookies());
  }

  /** Plays on from the present moment. `look` says what the caller will do at the end. */
  async play(timeline: Timeline, look: Look = "none"): Promise<void> {
    const { mustDraw } = this.host;
    await this.playOn(timeline, look);
    // The game stopped drawing in a frame that was skipped. It is played again, with that frame drawn.
    while (this.undrawn.length > 0) {
      const { history } = this;
      const paintsInParts = this.undrawn.some(([first, last]) => last > first);
      mustDraw.push(...(paintsInParts || ++this.redraws > MAX_REDRAWS ? [EVERY_FRAME] : this.undrawn));
      await this.load();
      await this.playOn(history, look);
    }
  }

  /** Plays with every frame drawn, for a caller whose way here no timeline could repeat. */
  playInFull(timeline: Timeline): Promise<void> {
    return this.playOn(timeline, "picture", [EVERY_FRAME]);
  }

  private async playOn(timeline: Timeline, look: Look, mustDraw = this.host.mustDraw): Promise<void> {
    this.undrawn = [];
    const offset = this.history.frames;
    const startedAt = performance.now();
    const settling = this.isVirtual ? SETTLING_FRAMES.map((frame) => frame - offset) : [];
    const stops = [...new Set([...timeline.inputs.map(({ frame }) => frame), ...settling, timeline.frames])]
      .filter((frame) => frame >= 0 && frame <= timeline.frames)
      .sort((a, b) => a - b);
    const before = this.history;
    let frame = 0;
    let sent = 0;
    try {
      for (const stop of stops) {
        this.tab.host.deadline.check();
        if (!this.isVirtual) await this.waitUntil(startedAt + stop * FRAME_MS);
        const isLast = stop === timeline.frames;
        const passed = stop - frame;
        frame = stop;
        if (this.isVirtual ? passed > 0 || isLast : isLast)
          await this.pass(passed, { look, framesAfter: timeline.frames - stop, mustDraw });
        if (settling.includes(stop)) await this.waitForNetwork();
        for (let input = timeline.inputs[sent]; input?.frame === stop; input = timeline.inputs[sent]) {
          sent++;
          await this.send(input);
        }
      }
    } finally {
      // If the page hangs or crashes, the replay must still lead up to that moment.
      this.history = concat(before, { inputs: timeline.inputs.slice(0, sent), frames: frame });
    }
  }

  private async pass(frames: number, outlook: Outlook): Promise<void> {
    if (!this.host.isPaced || !this.isVirtual || frames === 0) return this.advance(frames, outlook);
    for (let left = frames - 1; left >= 0; left--) {
      // Time that a load or a screenshot took is not made up for by rushing.
      this.frameDueAt = Math.max(this.frameDueAt + FRAME_MS, performance.now() - FRAME_MS);
      await this.waitUntil(this.frameDueAt);
      await this.advance(1, { ...outlook, framesAfter: outlook.framesAfter + left, mustDraw: [EVERY_FRAME] });
    }
  }

  private async waitUntil(time: number): Promise<void> {
    while (performance.now() < time) {
      await sleep(Math.min(200, time - performance.now()));
      this.tab.host.deadline.check();
    }
  }

  private async send(input: TimedInput): Promise<void> {
    const { tab } = this;
    if (input.type === "scroll") {
      const [main] = await tab.frames.all();
      if (main) await tab.answer(tab.frames.call(main, "scrollTo", input));
      return;
    }
    tab.line.gate.hadInput ||= input.type !== "pointermove";
    await tab.answer(tab.page.input.send(input));
  }

  private async advance(frames: number, outlook: Outlook): Promise<void> {
    const { tab } = this;
    await this.nextDocument((handle) => tab.frames.isMain(handle));
    const handles = await tab.answer(tab.frames.all());
    const prints = await Promise.all(handles.map((handle) => this.advanceFrame(handle, frames, outlook)));
    this.fingerprint = prints.length === 0 || prints.includes(null) ? null : prints.join();
  }

  /** Between two documents a frame cannot be called. Waits for the one that follows, if any does. */
  private async nextDocument(isIt: (handle: FrameHandle) => boolean): Promise<FrameHandle | undefined> {
    const { tab } = this;
    for (let quietPolls = 0; ; quietPolls = tab.traffic.isBusy() ? 0 : quietPolls + 1) {
      const handle = (await tab.answer(tab.frames.all())).find(isIt);
      if (handle || quietPolls * POLL_MS > NEW_DOCUMENT_MS) return handle;
      tab.host.deadline.check();
      await tab.answer(sleep(POLL_MS));
    }
  }

  private async advanceFrame(first: FrameHandle, frames: number, outlook: Outlook): Promise<number | null> {
    const { tab } = this;
    let waitingSince = performance.now();
    for (let left = frames, handle = first; ; ) {
      const result = await tab.answer(tab.frames.call(handle, "advance", left, outlook));
      if (!result) {
        const gone = handle;
        const next = await this.nextDocument((other) => other !== gone && other.frameId === gone.frameId);
        if (!next) return null;
        handle = next;
        continue;
      }
      left -= result.framesDone;
      this.undrawn.push(...result.undrawn);
      this.usesWebgl ||= result.usesWebgl;
      if (left === 0) return result.fingerprint;
      tab.host.deadline.check();
      if (result.framesDone === 0) await sleep(POLL_MS);
      if (result.framesDone > 0 || tab.traffic.isBusy()) waitingSince = performance.now();
      // A write that we withhold explains the wait, and will not end it.
      const { heldCount } = tab.line.gate;
      const networkMs = heldCount > this.heldSeen ? WITHHELD_WAIT_MS : UNEXPLAINED_WAIT_MS;
      if (performance.now() - waitingSince <= (result.waitingFor === "work" ? WORK_WAIT_MS : networkMs))
        continue;
      this.heldSeen = heldCount;
      await tab.answer(tab.frames.call(handle, "abandonPending"));
    }
  }

  /** Tells whether there was anything to wait for. */
  private async waitForNetwork(): Promise<boolean> {
    const { tab } = this;
    const giveUpAt = performance.now() + WORK_WAIT_MS;
    const busy = tab.traffic.isBusy();
    while (tab.traffic.isBusy() && performance.now() < giveUpAt) {
      tab.host.deadline.check();
      await tab.answer(sleep(POLL_MS));
    }
    return busy;
  }

  async picture(): Promise<Picture> {
    const { tab } = this;
    if (this.isVirtual) await this.waitForNetwork();
    // A page that is still waiting for its head shows a player nothing.
    const picture = tab.traffic.isHeldUp() ? await tab.pictureIfRendered() : await tab.picture();
    if (!picture) return whitePicture(VIEWPORTS[tab.host.device]);
    // Rendering is what makes the browser fetch a style sheet's images and fonts.
    return this.isVirtual && (await this.waitForNetwork()) ? tab.picture() : picture;
  }
}
