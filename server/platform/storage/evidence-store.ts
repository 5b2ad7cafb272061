import { randomUUID } from "node:crypto";
import { mkdir, open, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { syncFolder } from "../sync-to-disk";

/** A file that may be too large to hold in memory. */
export interface StreamedFile {
  size: number;
  content: AsyncIterable<Uint8Array>;
}

/** Files by key. A key is a relative path with `/` between its parts. */
export interface EvidenceStore {
  /** The file appears whole, or not at all. */
  write(key: string, file: Uint8Array | StreamedFile): Promise<void>;
  /** Null when there is no such file. */
  read(key: string): Promise<Uint8Array | null>;
  /** The same, as a stream, which must be read. */
  stream(key: string): Promise<StreamedFile | null>;
  /** The key of every file under a folder's key. */
  list(key: string): AsyncIterable<string>;
  /** Removes every file under a folder's key. */
  removeFolder(key: string): Promise<void>;
}

const KEY_PART = /^\w[\w.-]{0,120}$/;
const ABSENT = new Set(["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG"]);

export function isKey(key: string): boolean {
  return key.split("/").every((part) => KEY_PART.test(part));
}

export function requireKey(key: string): string {
  if (!isKey(key)) throw new Error(`${JSON.stringify(key)} cannot name an evidence file.`);
  return key;
}

function nullIfAbsent(error: NodeJS.ErrnoException): null {
  if (ABSENT.has(error.code ?? "")) return null;
  throw error;
}

export function folderStore(root: string): EvidenceStore {
  const pathOf = (key: string): string => join(root, requireKey(key));
  async function* list(key: string): AsyncIterable<string> {
    const entries = await readdir(pathOf(key), { withFileTypes: true }).catch(
      (error: NodeJS.ErrnoException) => {
        if (ABSENT.has(error.code ?? "")) return [];
        throw error;
      },
    );
    for (const entry of entries.filter(({ name }) => isKey(name))) {
      if (entry.isDirectory()) yield* list(`${key}/${entry.name}`);
      else yield `${key}/${entry.name}`;
    }
  }
  return {
    list,
    async write(key, file) {
      const path = pathOf(key);
      const firstMade = await mkdir(dirname(path), { recursive: true });
      // A page may ask for a picture while it is being written.
      const draft = join(dirname(path), `.${randomUUID()}`);
      try {
        await writeFile(draft, file instanceof Uint8Array ? file : file.content, { flush: true });
        await rename(draft, path);
      } catch (error) {
        // On a full disk, half a file would hold on to what little room there is.
        await rm(draft, { force: true });
        throw error;
      }
      // The database is about to name the file, and must not outlast it in a power cut.
      for (let made = path; made.length >= (firstMade ?? path).length; made = dirname(made))
        await syncFolder(dirname(made));
    },
    async read(key) {
      if (!isKey(key)) return null;
      return readFile(pathOf(key)).catch(nullIfAbsent);
    },
    async stream(key) {
      const handle = isKey(key) && (await open(pathOf(key)).catch(nullIfAbsent));
      return handle ? { size: (await handle.stat()).size, content: handle.createReadStream() } : null;
    },
    removeFolder: async (key) => rm(pathOf(key), { recursive: true, force: true }),
  };
}
