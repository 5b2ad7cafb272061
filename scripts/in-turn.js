import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT } from "./run.js";

/**
 * Runs `work` while no other process does the same step. It uses no library, as it runs before any is installed.
 * @param {string} step
 * @param {() => void | Promise<void>} work
 * @returns {Promise<void>}
 */
export async function inTurn(step, work) {
  const lock = join(ROOT, `.${step}.lock`);
  for (let waits = 0; !take(lock); waits++) {
    if (waits === 0) process.stderr.write("Waiting for another Playproof command to finish this step...\n");
    await sleep(200);
  }
  try {
    await work();
  } finally {
    rmSync(lock, { force: true });
  }
}

/**
 * @param {string} lock
 * @returns {boolean}
 */
function take(lock) {
  try {
    writeFileSync(lock, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EEXIST") throw error;
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    return false;
  }
}

/**
 * @param {string} lock
 * @returns {boolean}
 */
function isAbandoned(lock) {
  try {
    const owner = Number(readFileSync(lock, "utf8"));
    // A restarted container gives out the same process id again. Signal 0 only asks whether a process exists.
    return owner === process.pid || !process.kill(owner, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "ESRCH";
  }
}
