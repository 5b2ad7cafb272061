import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program in the project's root, and throws if it fails.
 * Output goes to stderr unless asked otherwise, because stdout may be carrying reports.
 * @param {string} command
 * @param {string[]} args
 * @param {{ env?: Record<string, string>, keepStdout?: boolean }} [options]
 * @returns {void}
 */
export function run(command, args, { env = {}, keepStdout = false } = {}) {
  const { status, signal, error } = spawnSync(command, args, {
    cwd: ROOT,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
    stdio: ["ignore", keepStdout ? 1 : 2, 2],
    // On Windows npm is a batch file.
    shell: process.platform === "win32" && command === "npm",
  });
  if (status !== 0) {
    throw new Error(`\`${[command, ...args].join(" ")}\` failed (${error?.message ?? status ?? signal}).`);
  }
}
