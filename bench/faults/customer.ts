import { setTimeout as sleep } from "node:timers/promises";
import { isActive } from "@/db/schema/runs";
import { CHEAP_TEMPLATE, type Game } from "./games";

/** One run in so many is a real play. Of those, one in so many is of the broken sample, which takes a minute. */
const PLAYED_EVERY = 5;
const BROKEN_EVERY = 10;
const BACKLOG = 6;
const WAIT_SECONDS = 20;

/** Uses the REST API as a script would, and remembers each run that was answered with 201. */
export class Customer {
  readonly accepted: string[] = [];
  private readonly games: (Game & { id: string })[] = [];

  constructor(
    private readonly apiUrl: string,
    private readonly key: string,
    private readonly random: () => number,
  ) {}

  async addGames(games: Game[]): Promise<void> {
    const template = await this.call<{ id: string }>("POST /templates", {
      name: "Cheap",
      source: CHEAP_TEMPLATE,
    });
    for (const game of games) {
      const { id } = await this.call<{ id: string }>("POST /games", { url: game.url, depth: "quick" });
      if (!game.isPlayed) await this.call(`PUT /games/${id}/template`, { templateId: template.id });
      this.games.push({ ...game, id });
    }
    // Only a game on a schedule has incidents.
    const cadence = { everyMinutes: 1440 };
    await this.call("POST /schedules", { name: "Daily", covers: { by: "all" }, cadence, timeZone: "UTC" });
  }

  /** Keeps a few runs waiting, so that every fault meets work. */
  async keepBusy(isDone: () => boolean): Promise<void> {
    while (!isDone()) {
      try {
        for (let active = await this.countActive(); active < BACKLOG; active++)
          await this.startRun(this.accepted.length % PLAYED_EVERY === 0);
      } catch {
        // The web process or the database is down.
      }
      await sleep(1500);
    }
  }

  async awaitEndings(limitMs: number): Promise<void> {
    const deadline = Date.now() + limitMs;
    while (Date.now() < deadline && (await this.isAnyActive().catch(() => true))) await sleep(2000);
  }

  /** A web process that has stopped listening to the database gives news only when the wait is up. */
  async hearsProgress(): Promise<boolean> {
    const runId = await this.startRun(false);
    for (let afterSeq = 0, status = "queued"; isActive(status); ) {
      const askedAt = Date.now();
      const news = await this.call<{ status: string; events: { seq: number }[] }>(
        `GET /runs/${runId}/events?afterSeq=${afterSeq}&wait=${WAIT_SECONDS}`,
      );
      if (Date.now() - askedAt >= WAIT_SECONDS * 1000) return false;
      afterSeq = news.events.at(-1)?.seq ?? afterSeq;
      status = news.status;
    }
    return true;
  }

  private async startRun(isPlayed: boolean): Promise<string> {
    const isBroken = this.accepted.length % (PLAYED_EVERY * BROKEN_EVERY) === 0;
    const games = this.games.filter((game) =>
      isPlayed ? game.isPlayed && game.isBroken === isBroken : !game.isPlayed,
    );
    const gameId = games[Math.floor(this.random() * games.length)]?.id;
    const { runs } = await this.call<{ runs: [{ id: string }] }>("POST /runs", { gameId });
    this.accepted.push(runs[0].id);
    return runs[0].id;
  }

  private listRuns(cursor?: string): Promise<{ items: { status: string }[]; nextCursor: string | null }> {
    return this.call(`GET /runs?${new URLSearchParams({ limit: "100", ...(cursor && { cursor }) })}`);
  }

  /** Among the newest. */
  private async countActive(): Promise<number> {
    return (await this.listRuns()).items.filter(({ status }) => isActive(status)).length;
  }

  /** A run of a lower rank can wait behind hundreds of ours, so every page is read. */
  private async isAnyActive(cursor?: string): Promise<boolean> {
    const { items, nextCursor } = await this.listRuns(cursor);
    return (
      items.some(({ status }) => isActive(status)) || (nextCursor !== null && this.isAnyActive(nextCursor))
    );
  }

  private async call<T>(route: string, body?: object): Promise<T> {
    const [method, path] = route.split(" ");
    const response = await fetch(this.apiUrl + path, {
      method,
      headers: { authorization: `Bearer ${this.key}`, "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(2000 * WAIT_SECONDS),
    });
    if (!response.ok) throw new Error(`${route} gave ${response.status}: ${await response.text()}`);
    return response.json();
  }
}
