import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Command, launch, type Settings } from "@/e2e/support/server";

/** A process of Playproof's, started again whenever it dies, as by systemd. */
export class Supervised {
  /** Deaths that no fault asked for, and starts that failed although they could have worked. */
  crashes = 0;
  failedStarts = 0;
  starts = 0;
  private child: ReturnType<typeof launch> | undefined;
  private ready: Promise<void> = Promise.resolve();

  constructor(
    private readonly command: Command,
    private readonly settings: Settings,
    private readonly logFile: string,
  ) {}

  async pid(): Promise<number> {
    await this.ready;
    if (!this.child) throw new Error(`The ${this.command} process is not running.`);
    return this.child.pid;
  }

  start(): Promise<void> {
    this.ready = this.launchUntilReady();
    return this.ready;
  }

  /** Resolves to its exit status, which is null if the signal ended it. */
  async stop(signal: NodeJS.Signals): Promise<number | null> {
    await this.ready.catch(() => undefined);
    const { child } = this;
    this.child = undefined;
    return child ? child.stop(signal) : null;
  }

  private async launchUntilReady(): Promise<void> {
    for (let tries = 1; ; tries++) {
      const child = launch(this.command, this.settings);
      this.starts++;
      void child.exited.then((status) => {
        appendFileSync(this.logFile, `${child.output()}Exited with ${status}\n`);
        if (this.child !== child) return;
        this.crashes++;
        this.child = undefined;
        this.start().catch(() => undefined);
      });
      try {
        await child.ready;
        this.child = child;
        return;
      } catch (error) {
        this.failedStarts++;
        if (tries === 5) throw error;
        await sleep(2000);
      }
    }
  }
}
