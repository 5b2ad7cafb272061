import { setTimeout as sleep } from "node:timers/promises";
import { shuffled } from "@/core/maths/random";
import { startBrowserless } from "@/e2e/pool/services";
import { descendantsOf, stillAlive } from "@/e2e/processes";
import type { Installation } from "./installation";
import type { Supervised } from "./supervised";

/** The lease is 30 s, and the queue looks for lapsed ones every 15 to 30 s. */
const PAST_LEASE_MS = 65_000;
const WITHIN_LEASE_MS = 12_000;
const FULL_MS = 8000;
/** Faults that came by the clock would leave a slow machine no time for runs. */
const RUNS_BETWEEN = { least: 2, most: 7, waitMs: 90_000 };

type Process = ReturnType<typeof descendantsOf>[number];

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has just ended by itself.
  }
}

/** Makes the faults. It signals only the installation's processes and their descendants, by id. */
export class Saboteur {
  readonly made = new Map<string, number>();
  /** The exit status after each SIGTERM. */
  readonly drains: (number | null)[] = [];
  rounds = 0;
  private readonly children: Process[] = [];
  private paused: Supervised | undefined;
  private pause: Promise<void> = Promise.resolve();

  constructor(
    private readonly site: Installation,
    private readonly random: () => number,
    private readonly tell: (fault: string) => void,
  ) {}

  /** Each round has every fault once, in an order of its own. */
  async work(countRuns: () => number, isDone: () => boolean): Promise<void> {
    for (; !isDone(); this.rounds++) {
      for (const [name, make] of shuffled(Object.entries(this.faults()), this.random)) {
        await this.awaitTurn(countRuns, isDone);
        if (isDone()) break;
        this.tell(name);
        await make();
        this.made.set(name, (this.made.get(name) ?? 0) + 1);
      }
    }
    await this.pause;
  }

  async stop(one: Supervised, name: "SIGKILL" | "SIGTERM"): Promise<void> {
    this.children.push(...descendantsOf(await one.pid()));
    const status = await one.stop(name);
    if (name === "SIGTERM") this.drains.push(status);
  }

  /** Children that outlive a stopped process, and browsers that the pool still holds. They are ended here. */
  reapLeaks(): number {
    const orphans = stillAlive(this.children).filter(({ pid, command }) =>
      this.children.some((child) => child.pid === pid && child.command === command),
    );
    const leaks = [...orphans, ...this.site.pool.flatMap(({ pid }) => descendantsOf(pid))];
    for (const { pid } of leaks) signal(pid, "SIGKILL");
    return leaks.length;
  }

  private async awaitTurn(countRuns: () => number, isDone: () => boolean): Promise<void> {
    const { least, most, waitMs } = RUNS_BETWEEN;
    const wanted = countRuns() + least + Math.floor(this.random() * (most - least + 1));
    const deadline = Date.now() + waitMs;
    while (countRuns() < wanted && Date.now() < deadline && !isDone()) await sleep(200);
    await sleep(this.random() * 4000);
  }

  private faults(): Record<string, () => Promise<void>> {
    const { database, store, web, workers } = this.site;
    const worker = (): Supervised => this.pick(workers.filter((one) => one !== this.paused));
    return {
      "kill -9 a worker": () => this.restart(worker(), "SIGKILL"),
      "kill -9 a browser": () => this.killBrowser(),
      "SIGTERM a worker": () => this.restart(worker(), "SIGTERM"),
      "Fill the store": () =>
        store
          .fill()
          .then(() => sleep(FULL_MS))
          .finally(store.free),
      "Pause a worker within its lease": () => this.freeze(worker(), WITHIN_LEASE_MS),
      "Pause a worker past its lease": async () => {
        await this.pause;
        this.paused = worker();
        this.pause = this.freeze(this.paused, PAST_LEASE_MS).then(() => {
          this.paused = undefined;
        });
        // With a second worker, the other faults go on meanwhile.
        if (workers.length === 1) await this.pause;
      },
      ...(database && {
        "kill -9 the web process": () => this.restart(web, "SIGKILL"),
        "kill -9 the database": () => this.killDatabase(database),
        "kill -9 a Browserless server": () => this.killPoolServer(),
      }),
    };
  }

  private pick<T>(items: T[]): T {
    return items[Math.floor(this.random() * items.length)] as T;
  }

  private async restart(one: Supervised, name: "SIGKILL" | "SIGTERM"): Promise<void> {
    await this.stop(one, name);
    await one.start();
  }

  private async freeze(one: Supervised, ms: number): Promise<void> {
    const pid = await one.pid();
    signal(pid, "SIGSTOP");
    await sleep(ms);
    signal(pid, "SIGCONT");
  }

  private async killBrowser(): Promise<void> {
    const { pool, web } = this.site;
    for (let tries = 0; tries < 450; tries++, await sleep(200)) {
      const owners = pool.length > 0 ? pool.map(({ pid }) => pid) : [await web.pid()];
      const family = owners.flatMap((pid) => descendantsOf(pid));
      const browsers = family.filter(({ command }) => /^(?!.*--type=).*--remote-debugging/.test(command));
      if (browsers.length === 0) continue;
      const { pid } = this.pick(browsers);
      this.children.push(...descendantsOf(pid));
      return signal(pid, "SIGKILL");
    }
    throw new Error("No browser was started for 90 s: the workers are stuck.");
  }

  private async killDatabase(database: NonNullable<Installation["database"]>): Promise<void> {
    const pid = database.pid();
    for (const one of [{ pid }, ...descendantsOf(pid)]) signal(one.pid, "SIGKILL");
    await sleep(2000 + this.random() * 13_000);
    await database.start();
  }

  private async killPoolServer(): Promise<void> {
    const { pool } = this.site;
    const server = this.pick(pool);
    await server.kill();
    pool[pool.indexOf(server)] = await startBrowserless({ port: server.port });
  }
}
