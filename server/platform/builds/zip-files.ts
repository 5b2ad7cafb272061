import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { DEFLATE64, deflate64Reader } from "./deflate64";

export interface ZipLimits {
  entries: number;
  /** Those that files are in, whether or not the zip has entries for them. */
  folders: number;
  depth: number;
  unpackedBytes: number;
}

export interface ZippedFile {
  /** With `/` between its parts. */
  path: string;
  /** Fails at its end if the file is damaged. */
  read(): AsyncIterable<Buffer>;
}

export const ZIP_LIMITS: ZipLimits = { entries: 20_000, folders: 5000, depth: 32, unpackedBytes: 2 ** 30 };
const MAX_NAME_BYTES = 255;
/** Linux allows 4,096, of which the folder to unpack in takes some. */
const MAX_PATH_BYTES = 3500;
const UNICODE_NAME_FIELD = 0x7075;
const METHODS: Record<number, string> = { 12: "BZip2", 14: "LZMA", 93: "Zstandard" };
const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/**
 * Gives `use` a zip's files, once its whole directory has been found to be within the limits.
 * yauzl itself refuses sizes that lie.
 */
export async function withZippedFiles<T>(
  zipPath: string,
  use: (files: ZippedFile[]) => Promise<T>,
  limits = ZIP_LIMITS,
): Promise<T> {
  const zip = await yauzl
    .openPromise(zipPath, { autoClose: false, decodeStrings: false })
    .catch((error: NodeJS.ErrnoException) => {
      throw error.code ? error : new Error("it is not a zip file, or its end is missing", { cause: error });
    });
  try {
    const files = await listFiles(zip, zipPath, limits);
    checkPaths(
      files.map(({ path }) => path),
      limits,
    );
    return await use(files);
  } finally {
    zip.close();
  }
}

export function badName(path: string): Error {
  return new Error(`${path.slice(0, 200)} cannot be a file's name`);
}

/** Only Japanese besides ASCII, with two such characters in a row. A DOS name with accents does not read so. */
const JAPANESE_NAME = /^(?=.*[^ -~]{2})[ -~\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]+$/;

/** A zip names no encoding unless it is UTF-8. macOS and Linux do not even say that, and Windows writes its locale's. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const stated = yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  if (isUtf8(fileNameRaw)) return fileNameRaw.toString().replaceAll("\\", "/");
  if (extraFields.some(({ id }) => id === UNICODE_NAME_FIELD)) return stated;
  const japanese = new TextDecoder("shift_jis").decode(fileNameRaw).replaceAll("\\", "/");
  return JAPANESE_NAME.test(japanese) ? japanese : stated;
}

/** yauzl checks no checksum, and a damaged file would be taken for a broken game. */
async function* readVerified(
  entry: Entry,
  open: (entry: Entry) => Promise<AsyncIterable<Buffer>>,
): AsyncIterable<Buffer> {
  let checksum = 0;
  for await (const chunk of await open(entry)) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error(`${nameOf(entry)} is damaged`);
}

async function listFiles(zip: ZipFile, zipPath: string, limits: ZipLimits): Promise<ZippedFile[]> {
  if (zip.entryCount > limits.entries) {
    throw new Error(`it has ${zip.entryCount} entries, and the limit is ${limits.entries}`);
  }
  const readDeflate64 = deflate64Reader(zipPath);
  const open = async (entry: Entry): Promise<AsyncIterable<Buffer>> =>
    entry.compressionMethod === DEFLATE64
      ? readDeflate64(entry.relativeOffsetOfLocalHeader)
      : zip.openReadStreamPromise(entry);
  const files: ZippedFile[] = [];
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    // Some programs give the top folder an entry, named `/`.
    const fault = name !== "/" && yauzl.validateFileName(name);
    if (fault) throw new Error(fault);
    if (name.endsWith("/") || /(^|\/)__MACOSX\//.test(name)) continue;
    if (entry.isEncrypted()) throw new Error("it needs a password");
    if (!entry.canDecodeFileData() && entry.compressionMethod !== DEFLATE64)
      throw new Error(
        `it is packed with ${METHODS[entry.compressionMethod] ?? "an unusual method"}. Zip it again with plain Deflate`,
      );
    if (((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK) {
      throw new Error(`${name} is a link, and a build may hold only files`);
    }
    bytes += entry.uncompressedSize;
    if (bytes > limits.unpackedBytes) {
      throw new Error(`it unpacks to more than the limit of ${limits.unpackedBytes / 2 ** 20} MiB`);
    }
    const path = posix.normalize(name);
    if (Buffer.byteLength(path) > MAX_PATH_BYTES) throw badName(path);
    files.push({ path, read: () => readVerified(entry, open) });
  }
  return files;
}

function checkPaths(paths: string[], limits: ZipLimits): void {
  const files = new Set(paths);
  const folders = new Set(["."]);
  for (const path of paths) {
    const parts = path.split("/");
    if (parts.length - 1 > limits.depth)
      throw new Error(`it has folders ${parts.length - 1} deep, and the limit is ${limits.depth}`);
    if (path === "." || parts.some((part) => part.includes("\0") || Buffer.byteLength(part) > MAX_NAME_BYTES))
      throw badName(path);
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder)) {
      if (files.has(folder)) throw badName(path);
      folders.add(folder);
    }
    if (folders.size - 1 > limits.folders)
      throw new Error(`it has more than the limit of ${limits.folders} folders`);
  }
}
