import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import yauzl, { type Entry, type ZipFile } from "yauzl";

export interface ZipLimits {
  entries: number;
  unpackedBytes: number;
}

const ZIP_LIMITS: ZipLimits = { entries: 20_000, unpackedBytes: 2 ** 30 };
const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** Unpacks a zip into an empty folder. yauzl itself refuses paths that climb out and sizes that lie. */
export async function extractZip(zipPath: string, folder: string, limits = ZIP_LIMITS): Promise<void> {
  const zip = await yauzl.openPromise(zipPath, { autoClose: false });
  try {
    for (const entry of await filesWithinLimits(zip, limits)) {
      const file = join(folder, entry.fileName);
      await mkdir(dirname(file), { recursive: true });
      await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(file));
    }
  } finally {
    zip.close();
  }
}

/** Reads the whole directory first, so that a zip past a limit is refused before anything is written. */
async function filesWithinLimits(zip: ZipFile, limits: ZipLimits): Promise<Entry[]> {
  if (zip.entryCount > limits.entries) {
    throw new Error(`it has ${zip.entryCount} entries, and the limit is ${limits.entries}`);
  }
  const files: Entry[] = [];
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith("/") || /(^|\/)__MACOSX\//.test(entry.fileName)) continue;
    if (entry.isEncrypted()) throw new Error("it needs a password");
    if (((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK) {
      throw new Error(`${entry.fileName} is a link, and a build may hold only files`);
    }
    bytes += entry.uncompressedSize;
    if (bytes > limits.unpackedBytes) {
      throw new Error(`it unpacks to more than the limit of ${limits.unpackedBytes / 2 ** 20} MiB`);
    }
    files.push(entry);
  }
  return files;
}
