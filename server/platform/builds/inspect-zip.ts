import { posix } from "node:path";
import { cannotUnpack } from "./extract-zip";
import { findEntry, type ListFolder, unwrapFolder } from "./find-entry";
import { withZippedFiles, type ZippedFile } from "./zip-files";

const OWN_FAULTS = /^E(ACCES|MFILE|IO)$/;
/** A page's title is near its start. */
const HEAD_BYTES = 65_536;

/** The title of its first page, empty if that has none, or why it cannot be played. */
export type Inspection = { title: string; fault?: undefined } | { title?: undefined; fault: string };

/** Reads a zip through, and unpacks nothing. Rejects only for a fault of this machine's. */
export async function inspectZip(zipPath: string, name: string): Promise<Inspection> {
  try {
    const titles = await withZippedFiles(zipPath, readTitles).catch(cannotUnpack(name));
    const list = listAmong([...titles.keys()]);
    const root = (await unwrapFolder(".", list)).replaceAll("\\", "/");
    return { title: titles.get(posix.join(root, await findEntry(root, name, list))) ?? "" };
  } catch (error) {
    const { message, cause } = error as Error;
    if (OWN_FAULTS.test((cause as NodeJS.ErrnoException | undefined)?.code ?? "")) throw error;
    return { fault: message };
  }
}

/** Every file is read to its end, where its checksum is tested. */
async function readTitles(files: ZippedFile[]): Promise<Map<string, string>> {
  const titles = new Map<string, string>();
  for (const { path, read } of files) {
    let head = Buffer.alloc(0);
    for await (const chunk of read()) if (head.length < HEAD_BYTES) head = Buffer.concat([head, chunk]);
    const [, title = ""] = /<title[^<>]*>([^<]{0,200})/i.exec(head.toString()) ?? [];
    // A copy, since a match would keep the whole text in memory.
    titles.set(path, Buffer.from(title.replace(/[\s\p{Cc}]+/gu, " ").trim()).toString());
  }
  return titles;
}

function listAmong(paths: string[]): ListFolder {
  const folders = new Map<string, Map<string, boolean>>();
  for (const path of paths) {
    for (let child = path; child !== "."; child = posix.dirname(child)) {
      const parent = posix.dirname(child);
      folders.set(parent, (folders.get(parent) ?? new Map()).set(posix.basename(child), child !== path));
    }
  }
  return async (folder) =>
    [...(folders.get(folder.replaceAll("\\", "/")) ?? [])].map(([name, isFolder]) => ({
      name,
      isDirectory: () => isFolder,
    }));
}
