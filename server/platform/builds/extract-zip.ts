import { isUtf8 } from "node:buffer";
import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";

export interface ZipLimits {
  entries: number;
  unpackedBytes: number;
}

export const ZIP_LIMITS: ZipLimits = { entries: 20_000, unpackedBytes: 2 ** 30 };
const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** Unpacks a zip into an empty folder. yauzl itself refuses paths that climb out and sizes that lie. */
export async function extractZip(zipPath: string, folder: string, limits = ZIP_LIMITS): Promise<void> {
  const zip = await yauzl.openPromise(zipPath, { autoClose: false }).catch((error: NodeJS.ErrnoException) => {
    throw error.code ? error : new Error("it is not a zip file, or its end is missing", { cause: error });
  });
  try {
    for (const entry of await filesWithinLimits(zip, limits)) {
      const file = join(folder, nameOf(entry));
      await mkdir(dirname(file), { recursive: true }).catch(clashIn(entry));
      const content = await zip.openReadStreamPromise(entry);
      await pipeline(content, verified(entry), createWriteStream(file)).catch(clashIn(entry));
    }
  } finally {
    zip.close();
  }
}

/** macOS and Linux write names in UTF-8 without saying so, and yauzl would read them as DOS text. */
function nameOf({ fileName, fileNameRaw }: Entry): string {
  if (!isUtf8(fileNameRaw)) return fileName;
  const name = fileNameRaw.toString().replaceAll("\\", "/");
  return yauzl.validateFileName(name) ? fileName : name;
}

/** yauzl checks no checksum, and a damaged file would be taken for a broken game. */
function verified(entry: Entry): (chunks: AsyncIterable<Buffer>) => AsyncIterable<Buffer> {
  return async function* (chunks) {
    let checksum = 0;
    for await (const chunk of chunks) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error(`${nameOf(entry)} is damaged`);
  };
}

/** For a `catch`: the system's own message would show our scratch folder. */
function clashIn(entry: Entry): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const badName = /^(EEXIST|EISDIR|ENOTDIR|ENAMETOOLONG|ERR_INVALID_ARG_VALUE)$/.test(error.code ?? "");
    throw badName ? new Error(`${nameOf(entry).slice(0, 200)} cannot be a file's name`) : error;
  };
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
