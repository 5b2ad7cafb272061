import { spawn } from "node:child_process";
import { once } from "node:events";
import { packageRoot } from "@/server/platform/package-root";
import { descendantsOf } from "../processes";

export type Settings = Record<string, string>;

/** `web` is the app with no worker and no scheduler, so that no stored address is ever opened. */
export type Command = "serve" | "worker" | "web";

/** Starts a process of the built app, with no settings but those given. */
export function launch(
  command: Command,
  settings: Settings,
  { bin = "dist/main.js", cwd = packageRoot() } = {},
) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PLAYPROOF_|DATABASE_URL$|HOST$|PORT$)/.test(name),
  );
  const args = command === "web" ? ["--import", "tsx", "e2e/support/web-only.ts"] : [bin, command];
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...settings } as NodeJS.ProcessEnv,
  });
  let output = "";
  const exited = once(child, "close").then(([code]) => code as number | null);
  const ready = new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        if (output.includes("is ready")) resolve();
      });
    }
    exited.then(() => reject(new Error(output)));
  });
  return {
    pid: child.pid!,
    ready,
    exited,
    output: () => output,
    descendants: () => descendantsOf(child.pid!),
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}
