import { io, type Socket } from "socket.io-client";
import type { Report } from "@/core/evidence/report";
import { isActive } from "@/db/schema/runs";
import type { ClientEvents, ServerEvents } from "@/server/api/router";
import type { Site } from "./site";

const PATIENCE_MS = 300_000;

/** One open run page: a socket that asks for events and pictures. */
export class Watcher {
  /** Those in the reply to `watch`, and those that came live, as they came. */
  caughtUp: number[] = [];
  readonly live: { seq: number; delayMs: number }[] = [];
  pictures = 0;
  readonly socket: Socket<ServerEvents, ClientEvents>;

  constructor(private readonly site: Site) {
    const options = { transports: ["websocket"], reconnection: false, forceNew: true };
    this.socket = io(site.url, { ...options, extraHeaders: site.headers });
    this.socket.on("progress", ({ seq, timestamp }) => {
      this.live.push({ seq, delayMs: Date.now() - Date.parse(timestamp) });
    });
    this.socket.on("picture", () => {
      this.pictures++;
    });
  }

  async watch(runId: string): Promise<void> {
    const request = { workspace: this.site.workspace, runId, pictures: true };
    const reply = await this.socket.timeout(PATIENCE_MS).emitWithAck("watch", request);
    if (!reply.ok) throw new Error(reply.error);
    this.caughtUp = reply.events.map(({ seq }: { seq: number }) => seq);
  }

  /** Reads the run whenever it changes, as its page does, until it has ended. */
  ending(runId: string): Promise<{ report: Report; gameId: string; lastSeq: number }> {
    const { api, workspace } = this.site;
    return new Promise((resolve, reject) => {
      const look = async (): Promise<void> => {
        const { status, report, summary, gameId, lastSeq } = await api.runs.get.query({ workspace, runId });
        if (report) resolve({ report: report as Report, gameId, lastSeq });
        else if (!isActive(status)) throw new Error(`A run was ${status}: ${summary}`);
      };
      setTimeout(() => reject(new Error("A run did not end.")), PATIENCE_MS).unref();
      this.socket.on("changed", () => look().catch(reject));
      look().catch(reject);
    });
  }
}

/** Starts a run, and follows it to its end. */
export async function followRun(
  site: Site,
  start: () => Promise<{ runId: string }>,
): Promise<{ runId: string; gameId: string; report: Report; wallMs: number }> {
  const watcher = new Watcher(site);
  try {
    const startedAt = performance.now();
    const { runId } = await start();
    await watcher.watch(runId);
    return { runId, ...(await watcher.ending(runId)), wallMs: performance.now() - startedAt };
  } finally {
    watcher.socket.close();
  }
}
