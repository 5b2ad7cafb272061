import type { Resource } from "@/core/evidence/evidence";
import type { DrivenPage } from "../driver/driver";
import type { PageRequest } from "../driver/requests";
import type { WriteGate } from "../network/write-gate";
import type { AssetStore } from "./asset-store";

/** A request with no new data for this long no longer holds the game's clock. */
const STALL_MS = 4000;
/** These stay open by design. */
const STREAMS = new Set(["eventsource", "websocket", "ping"]);

/** One page's requests that are under way, and what the page has downloaded. */
export class Traffic {
  bytes = 0;
  requests = 0;
  lastProgressAt = performance.now();
  private readonly open = new Map<PageRequest, number>();
  private readonly dataAt = new Map<string, number>();
  private readonly reading = new Set<Promise<unknown>>();

  constructor(
    page: DrivenPage,
    private readonly assets: AssetStore,
    private readonly gate: WriteGate,
    onFailure: (resource: Resource) => void,
  ) {
    page.on("request", (request) => {
      if (!request.url.startsWith("http") || STREAMS.has(request.type)) return;
      this.requests++;
      this.open.set(request, performance.now());
    });
    page.on("requestEnded", (request) => {
      if (this.forgetIfWithheld(request) || !this.open.delete(request)) return;
      this.lastProgressAt = performance.now();
      const reading = assets.noteEnded(request).then((resource) => {
        this.reading.delete(reading);
        if (resource && resource.state !== "loaded") onFailure(resource);
      });
      this.reading.add(reading);
    });
    page.on("data", (url) => {
      this.lastProgressAt = performance.now();
      this.dataAt.set(url, this.lastProgressAt);
    });
    page.on("downloaded", (bytes) => {
      this.bytes += bytes;
    });
  }

  /** What we leave unanswered is no fault of the server's, and nothing to wait for. */
  private forgetIfWithheld(request: PageRequest): boolean {
    if (!this.gate.withholds(request.method, request.url)) return false;
    if (this.open.delete(request)) this.assets.noteUnanswered(request, "withheld");
    return true;
  }

  /** Requests that have had no answer for a while. Each is noted in the store as stalled. */
  stalled(): PageRequest[] {
    for (const request of this.open.keys()) this.forgetIfWithheld(request);
    const stalled = [...this.open].filter(([request, startedAt]) => {
      const dataAt = this.dataAt.get(request.url);
      const quietMs = performance.now() - Math.max(startedAt, dataAt ?? 0);
      // A player element stops reading once it has buffered enough.
      if (request.type === "media" && dataAt && quietMs > 300) return !this.open.delete(request);
      return quietMs > STALL_MS || (!dataAt && this.assets.isStalled(request.url));
    });
    for (const [request] of stalled) this.assets.noteUnanswered(request, "stalled");
    return stalled.map(([request]) => request);
  }

  /** Whatever is under way was asked for by a script, and is nothing that takes long. */
  onlyPolls(): boolean {
    return [...this.open.keys()].every(
      (request) => /xhr|fetch/.test(request.type) && !this.dataAt.has(request.url),
    );
  }

  /** A file that can hold back the first paint is still under way. */
  isHeldUp(): boolean {
    return [...this.open.keys()].some((request) => /document|script|stylesheet/.test(request.type));
  }

  isBusy(): boolean {
    return this.stalled().length < this.open.size;
  }

  /** Waits until what has arrived is in the store. */
  async read(): Promise<void> {
    await Promise.all(this.reading);
  }

  /** The same, and lets go of what has not arrived. */
  async end(): Promise<void> {
    await this.read();
    for (const request of this.open.keys()) {
      this.forgetIfWithheld(request);
      this.assets.release(request);
    }
    this.open.clear();
    this.dataAt.clear();
  }
}
