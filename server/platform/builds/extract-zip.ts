import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { badName, withZippedFiles, ZIP_LIMITS, type ZippedFile } from "./zip-files";

/** Unpacks a zip into an empty folder. One that is past a limit is refused before anything is written. */
export function extractZip(zipPath: string, folder: string, limits = ZIP_LIMITS): Promise<void> {
  const extract = async (files: ZippedFile[]): Promise<void> => {
    for (const { path, read } of files) {
      const file = join(folder, path);
      await mkdir(dirname(file), { recursive: true }).catch(clashAt(path));
      await pipeline(read(), createWriteStream(file)).catch(clashAt(path));
    }
  };
  return withZippedFiles(zipPath, extract, limits);
}

export function cannotUnpack(name: string): (cause: Error) => never {
  return (cause) => {
    throw new Error(`${name} cannot be unpacked: ${cause.message.replace(/\.$/, "")}.`, { cause });
  };
}

/** For a `catch`. A file system may have rules of its own, and its message would show our scratch folder. */
function clashAt(path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw /^(EEXIST|EISDIR|ENOTDIR|ENAMETOOLONG)$/.test(error.code ?? "") ? badName(path) : error;
  };
}
