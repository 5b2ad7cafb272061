import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import type { Report } from "@/core/evidence/report";
import { packageRoot } from "@/server/platform/package-root";

/** A folder that is removed when the test file ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "playproof-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts the command as a user does. */
export function start(args: string[], { cwd = packageRoot(), env = {} } = {}) {
  const child = spawn(process.execPath, [join(packageRoot(), "bin/playproof.js"), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const finished = once(child, "close").then(([status]) => ({ status: status as number, ...output }));
  const said = (text: string) =>
    new Promise<void>((resolve, reject) => {
      child.stderr.on("data", () => output.stderr.includes(text) && resolve());
      void finished.then(() => reject(new Error(`It ended without saying "${text}":\n${output.stderr}`)));
    });
  return { child, finished, said };
}

export const playproof = (...args: Parameters<typeof start>) => start(...args).finished;

export const reportsIn = (stdout: string): Report[] =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
