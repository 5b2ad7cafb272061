import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, resolve, sep } from "node:path";

export interface FolderEvidence {
  write(path: string, bytes: Uint8Array): Promise<void>;
  /** Resolves to null for a file that is not there. */
  read(path: string): Promise<Uint8Array | null>;
}

const NOT_THERE = new Set(["ENOENT", "ENOTDIR", "EISDIR"]);

/** One run's evidence, as plain files under `dir`. */
export function folderEvidence(dir: string): FolderEvidence {
  const root = resolve(dir);
  const locate = (path: string): string => {
    const file = resolve(root, path);
    // Paths come back from saved reports, which anyone may have edited.
    if (!file.startsWith(root.endsWith(sep) ? root : root + sep)) {
      throw new Error(`The evidence path ${JSON.stringify(path)} is outside the run's folder.`);
    }
    return file;
  };
  return {
    async write(path, bytes) {
      const file = locate(path);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, bytes);
    },
    async read(path) {
      try {
        return await readFile(locate(path));
      } catch (error) {
        if (NOT_THERE.has((error as NodeJS.ErrnoException).code ?? "")) return null;
        throw error;
      }
    },
  };
}
