import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./run.js";

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  const path = join(ROOT, lockFile);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}

/** @returns {boolean} */
export function dependenciesAreInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

/** @returns {void} */
export function installDependencies() {
  // `npm ci` empties node_modules first, which would pull it from under a running server.
  const verb = existsSync(join(ROOT, "node_modules/.package-lock.json")) ? ["install", "--no-save"] : ["ci"];
  run("npm", [...verb, "--include=dev", "--loglevel=error"]);
}
