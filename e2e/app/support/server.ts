import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { packageRoot } from "@/server/platform/package-root";

export type Settings = Record<string, string>;

/** Starts the built `playproof serve` or `playproof worker`, with no settings but those given. */
export function launch(command: "serve" | "worker", settings: Settings) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PLAYPROOF_|DATABASE_URL$|HOST$|PORT$)/.test(name),
  );
  const child = spawn(process.execPath, [join(packageRoot(), "dist/main.js"), command], {
    env: { ...Object.fromEntries(inherited), ...settings },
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
    ready,
    output: () => output,
    descendants: () => descendantsOf(child.pid!),
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}

function processes() {
  return execFileSync("ps", ["-axo", "pid=,ppid=,stat=,args="], { encoding: "utf8", maxBuffer: 2 ** 26 })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state?.startsWith("Z"))
    .map(([pid, parent, , ...args]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command: args.join(" "),
    }));
}

function descendantsOf(pid: number, all = processes()): ReturnType<typeof processes> {
  return all
    .filter(({ parent }) => parent === pid)
    .flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

export function stillAlive(earlier: { pid: number }[]) {
  return processes().filter(({ pid }) => earlier.some((one) => one.pid === pid));
}
