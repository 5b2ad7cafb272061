import type { Hint, Progress } from "@/core/evidence/progress";
import { plainLine, shorten } from "./plain-text";

const QUIET_MS = 5000;
const TICK_MS = 100;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\u001b[2K";

export interface ProgressStream {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

export interface ProgressTask {
  update(progress: Progress): void;
  end(): void;
}

interface TaskState {
  prefix: string;
  startedAt: number;
  printedAt: number;
  hint: Hint;
  message: string;
}

/** Progress on stderr. A terminal gets a live line; a log gets phase changes and a line every five seconds. */
export class ProgressDisplay {
  private readonly tasks = new Set<TaskState>();
  private readonly live: boolean;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly stream: ProgressStream = process.stderr) {
    this.live = Boolean(stream.isTTY) && process.env.TERM !== "dumb";
  }

  /** Shows the first hint at once. `prefix` tells tasks apart when there are several. */
  start(message: string, prefix = ""): ProgressTask {
    const task: TaskState = { prefix, message, hint: "thinking", startedAt: Date.now(), printedAt: 0 };
    this.tasks.add(task);
    this.timer ??= setInterval(() => this.tick(), TICK_MS).unref();
    this.print(task);
    return {
      update: ({ phase, status, hint, message }) => {
        const stage = status === "in_progress" ? phase : `${phase} ${status}`;
        Object.assign(task, { hint, message: `${stage}: ${message}` });
        if (status !== "in_progress") this.print(task);
      },
      end: () => {
        this.tasks.delete(task);
        this.clear();
        if (this.tasks.size > 0) return;
        clearInterval(this.timer);
        this.timer = undefined;
      },
    };
  }

  note(text: string): void {
    this.clear();
    this.stream.write(`${plainLine(text)}\n`);
  }

  /** Takes the live line away, so that something else can be printed. */
  clear(): void {
    if (this.live) this.stream.write(CLEAR_LINE);
  }

  private print(task: TaskState): void {
    task.printedAt = Date.now();
    this.note(describe(task));
  }

  private tick(): void {
    const tasks = [...this.tasks];
    if (!this.live) {
      for (const task of tasks) if (Date.now() - task.printedAt >= QUIET_MS) this.print(task);
      return;
    }
    const task = tasks[Math.floor(Date.now() / 2000) % tasks.length];
    if (!task) return;
    const spinner = SPINNER[Math.floor(Date.now() / TICK_MS) % SPINNER.length];
    const line = shorten(plainLine(`${describe(task)} ${spinner}`), (this.stream.columns || 80) - 1);
    // Wrapping is off while the line is drawn: wide characters would push it onto a row that is never cleared.
    this.stream.write(`${CLEAR_LINE}\u001b[?7l${line}\u001b[?7h`);
  }
}

function describe({ prefix, startedAt, hint, message }: TaskState): string {
  const seconds = `${((Date.now() - startedAt) / 1000).toFixed(1)}s`;
  return `${prefix}${seconds.padStart(6)}  ${hint.padEnd(11)}  ${shorten(message, 300)}`;
}
