import type { Dirent } from "node:fs";
import { readdir } from "node:fs/promises";
import { join, posix } from "node:path";

const MAX_DEPTH = 4;
const MAX_FOLDERS_A_LEVEL = 500;

export const isHtmlName = (name: string): boolean => /\.html?$/i.test(name);

async function visibleEntries(folder: string): Promise<Dirent[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries.filter(({ name }) => !/^(\.|__MACOSX$|node_modules$|Thumbs\.db$|desktop\.ini$)/.test(name));
}

/** Steps into the folders that zipping a folder wraps around a build. */
export async function unwrapFolder(folder: string): Promise<string> {
  const [only, ...others] = await visibleEntries(folder);
  return only?.isDirectory() && others.length === 0 ? unwrapFolder(join(folder, only.name)) : folder;
}

/** The page that starts a build, relative to `root`: on the first level with pages, index.html or the only one. */
export async function findEntry(root: string, buildName: string): Promise<string> {
  let folders = [""];
  for (let depth = 0; depth < MAX_DEPTH && folders.length <= MAX_FOLDERS_A_LEVEL; depth++) {
    const pages: string[] = [];
    const below: string[] = [];
    for (const folder of folders) {
      for (const entry of await visibleEntries(join(root, folder))) {
        if (entry.isDirectory()) below.push(posix.join(folder, entry.name));
        else if (isHtmlName(entry.name)) pages.push(posix.join(folder, entry.name));
      }
    }
    const indexes = pages.filter((page) => /(^|\/)index\.html?$/i.test(page));
    const candidates = (indexes.length > 0 ? indexes : pages).sort();
    if (candidates.includes("index.html")) return "index.html";
    if (candidates.length > 1) {
      throw new Error(
        `${buildName} has no index.html at its top, and several pages that could start the game ` +
          `(${candidates.slice(0, 5).join(", ")}). Name the page to open, or add an index.html.`,
      );
    }
    if (candidates[0]) return candidates[0];
    folders = below;
  }
  throw new Error(`${buildName} has no HTML page. A web build has an index.html at its top.`);
}
