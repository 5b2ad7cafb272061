import type { DrivenPage } from "../driver/driver";

/** For one load of one page. Each is far past what a working game needs. */
const FLOOD_LIMITS = {
  requests: 20_000,
  socketMessages: 200_000,
  /** The page script mutes a frame's console long before. These come from workers, errors and the browser. */
  consoleLines: 50_000,
  /** Array buffers, which the browser's own limit on the script heap does not cover. */
  bufferBytes: 3 * 2 ** 30,
};
export type FloodLimits = typeof FLOOD_LIMITS;

const COUNTED = {
  requests: "made over LIMIT requests",
  socketMessages: "sent or got over LIMIT WebSocket messages",
  consoleLines: "wrote over LIMIT lines or errors to the console",
};
const LOOK_MS = 1000;

/** Cuts a run off when its game would swamp the machine that checks it. */
export class FloodGuard {
  /** What the game did, once the run is cut off. */
  reason: string | null = null;
  wasMuted = false;
  private readonly limits: FloodLimits;
  private readonly counts = new WeakMap<DrivenPage, Partial<Record<keyof typeof COUNTED, number>>>();

  constructor(
    private readonly closePages: () => void,
    limits: Partial<FloodLimits> = {},
  ) {
    this.limits = { ...FLOOD_LIMITS, ...limits };
  }

  cutOff(reason: string): void {
    if (this.reason) return;
    this.reason = reason;
    this.closePages();
  }

  /** For a page that Playproof loads again. One that reloads itself goes on counting. */
  startAgain(page: DrivenPage): void {
    this.counts.delete(page);
  }

  watch(page: DrivenPage): void {
    const count = (kind: keyof typeof COUNTED) => (): void => {
      const counts = this.counts.get(page) ?? {};
      counts[kind] = (counts[kind] ?? 0) + 1;
      this.counts.set(page, counts);
      if (counts[kind] > this.limits[kind])
        this.cutOff(
          `It ${COUNTED[kind].replace("LIMIT", this.limits[kind].toLocaleString("en"))} in one visit`,
        );
    };
    page.on("request", count("requests"));
    page.on("console", count("consoleLines")).on("exception", count("consoleLines"));
    page.on("socket", (socket) => {
      socket.onSent(count("socketMessages"));
      socket.onReceived(count("socketMessages"));
    });
    this.watchMemory(page);
  }

  private watchMemory(page: DrivenPage): void {
    const { bufferBytes } = this.limits;
    const timer = setTimeout(async () => {
      if (((await page.meters.bufferBytes()) ?? 0) > bufferBytes)
        this.cutOff(`It held over ${Math.round(bufferBytes / 2 ** 20)} MiB in buffers`);
      else timer.refresh();
    }, LOOK_MS).unref();
    page.on("close", () => clearTimeout(timer));
  }
}
