import type { Dirent } from "node:fs";
import { readdir } from "node:fs/promises";
import { join, posix } from "node:path";

const MAX_DEPTH = 4;
const MAX_FOLDERS_A_LEVEL = 500;

export const isHtmlName = (name: string): boolean => /\.html?$/i.test(name);

type Listed = Pick<Dirent, "name" | "isDirectory">;
/** What a folder holds, on disk or in a zip. */
export type ListFolder = (folder: string) => Promise<Listed[]>;

const onDisk: ListFolder = (folder) => readdir(folder, { withFileTypes: true });

async function visibleEntries(folder: string, list: ListFolder): Promise<Listed[]> {
  const entries = await list(folder);
  return entries.filter(({ name }) => !/^(\.|__MACOSX$|node_modules$|Thumbs\.db$|desktop\.ini$)/.test(name));
}

/** Steps into the folders that zipping a folder wraps around a build. */
export async function unwrapFolder(folder: string, list = onDisk): Promise<string> {
  const [only, ...others] = await visibleEntries(folder, list);
  return only?.isDirectory() && others.length === 0 ? unwrapFolder(join(folder, only.name), list) : folder;
}

/** The page that starts a build, relative to `root`: on the first level with pages, index.html or the only one. */
export async function findEntry(root: string, buildName: string, list = onDisk): Promise<string> {
  let folders = [""];
  for (let depth = 0; depth < MAX_DEPTH && folders.length <= MAX_FOLDERS_A_LEVEL; depth++) {
    const pages: string[] = [];
    const below: string[] = [];
    for (const folder of folders) {
      for (const entry of await visibleEntries(join(root, folder), list)) {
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
