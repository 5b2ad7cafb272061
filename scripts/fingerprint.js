import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./run.js";

/**
 * @param {string} path
 * @returns {string[]}
 */
function sourceFiles(path) {
  const found = statSync(join(ROOT, path), { throwIfNoEntry: false });
  if (!found || /\.test\.tsx?$/.test(path)) return [];
  if (!found.isDirectory()) return [path];
  return readdirSync(join(ROOT, path))
    .sort()
    .flatMap((name) => sourceFiles(join(path, name)));
}

/**
 * Tells whether a build's output was made from the sources as they are now.
 * @param {string} outputFolder
 * @param {string[]} sources
 * @returns {{ isCurrent(): boolean, record(): void }}
 */
export function fingerprint(outputFolder, sources) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(sourceFiles))
    hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
  const digest = hash.digest("hex");
  const stamp = join(ROOT, outputFolder, "sources.sha256");
  return {
    isCurrent: () => existsSync(stamp) && readFileSync(stamp, "utf8") === digest,
    record: () => writeFileSync(stamp, digest),
  };
}
