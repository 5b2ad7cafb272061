import { type ChildProcessByStdio, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { groupMemoryBytes } from "./group-memory";

const START_MS = 60_000;
const SCREEN = "2400x1800x24";
/** The focus follows the display's own pointer, which rests in its middle. A window put here has it on its bar, and off the page. */
export const UNDER_POINTER = { x: 1190, y: 895 };
/** The shell outlives its program, and ends the whole group when our end of its input closes, as it does if we are killed. */
const WATCHED = '("$@" </dev/null; kill -s KILL 0) & read _; kill -s KILL 0';
/**
 * The shell makes the folder that it removes, so that we cannot be killed between the two. The display is told
 * to end, so that it takes its socket away. The folder goes once the browser has let go.
 */
const WATCHED_DISPLAY =
  'mkdir -m 700 "$HOME" || exit; ("$@" </dev/null &); read _; trap "" TERM; kill 0; sleep 1; rm -rf "$HOME"; kill -s KILL 0';
const VIRTUAL_DISPLAY = ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-nolisten", "tcp", "-noreset"];
const SESSION_SETTINGS = ["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"];

type Program = ChildProcessByStdio<Writable, Readable, Readable>;

/** The first match in what a program prints. The rest is read and dropped, so that the program never blocks. */
export function printed(program: Program, pattern: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    let text = "";
    const fail = (): void => reject(new Error(`The browser did not start. ${text.trim()}`));
    const timer = setTimeout(fail, START_MS).unref();
    for (const stream of [program.stdout, program.stderr])
      stream.on("data", (chunk) => {
        text = (text + chunk).slice(-500);
        const [match] = pattern.exec(text) ?? [];
        if (match === undefined) return;
        clearTimeout(timer);
        resolve(match);
      });
    program.once("exit", fail);
  });
}

/** A home folder and a display for one browser process. Nothing started here outlives it, or us. */
export class Desk {
  private readonly programs: Program[] = [];
  private readonly env: Record<string, string | undefined>;

  private constructor(readonly home: string) {
    // The server's own settings hold secrets.
    this.env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: "C.UTF-8", NO_AT_BRIDGE: "1" };
  }

  static async open(headed: boolean): Promise<Desk> {
    const desk = new Desk(join(tmpdir(), `playproof-browser-${randomUUID().slice(0, 8)}`));
    // A display prints its number when it is ready, which also tells that the folder is there.
    const display = desk.watch(WATCHED_DISPLAY, headed ? ["echo", "0"] : VIRTUAL_DISPLAY);
    const number = await printed(display, /^\d+(?=\n)/m).catch(async (error) => {
      await desk.close();
      throw error;
    });
    if (headed) for (const name of SESSION_SETTINGS) desk.env[name] = process.env[name];
    else desk.env.DISPLAY = `:${number}`;
    return desk;
  }

  start(command: string, args: string[], env: Record<string, string> = {}): Program {
    Object.assign(this.env, env);
    return this.watch(WATCHED, [command, ...args]);
  }

  private watch(script: string, command: string[]): Program {
    const env = this.env as NodeJS.ProcessEnv;
    const program = spawn("/bin/sh", ["-c", script, "sh", ...command], { env, detached: true });
    program.stdin.on("error", () => undefined);
    program.stdout.resume();
    program.stderr.resume();
    this.programs.push(program);
    return program;
  }

  async memoryBytes(): Promise<number> {
    const groupId = this.programs[1]?.pid;
    return groupId ? groupMemoryBytes(groupId) : 0;
  }

  async close(): Promise<void> {
    const [display, ...browsers] = this.programs.splice(0);
    const running = browsers.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);
    await Promise.all(running.map((program) => program.stdin.end() && once(program, "exit")));
    display?.stdin.end();
  }
}
