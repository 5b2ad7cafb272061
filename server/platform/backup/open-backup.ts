import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { FORMAT, MANIFEST, type Manifest, manifestSchema } from "./format";
import { isKnownLevel } from "./migrations";

export interface Backup {
  manifest: Manifest;
  /** The parts in one of its folders, such as `rows/games`. */
  parts(folder: string): AsyncIterable<Buffer>[];
  close(): void;
}

const NEWER = "The backup was made by a newer Playproof. Upgrade this one, and restore again.";

function damaged(cause: unknown): never {
  throw new Error(`The file is damaged, or is not a Playproof backup: ${(cause as Error).message}`, {
    cause,
  });
}

/** Reads the whole archive once, so that damage is found before anything is changed. */
export async function openBackup(file: string): Promise<Backup> {
  const zip = await yauzl.openPromise(file, { autoClose: false }).catch((error: NodeJS.ErrnoException) => {
    if (error.code) throw new Error(`${file} cannot be read (${error.code}).`);
    return damaged(new Error("it is not a zip file, or its end is missing."));
  });
  try {
    const entries = await listEntries(zip).catch(damaged);
    const manifest = await readManifest(zip, entries);
    if (entries.length !== manifest.parts + 1) damaged(new Error("some of its parts are missing."));
    for (const entry of entries) await verifyEntry(zip, entry).catch(damaged);
    return {
      manifest,
      parts: (folder) =>
        entries
          .filter(({ fileName }) => fileName.startsWith(`${folder}/`))
          .map((entry) => readEntry(zip, entry)),
      close: () => zip.close(),
    };
  } catch (error) {
    zip.close();
    throw error;
  }
}

async function listEntries(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  return entries;
}

async function readManifest(zip: ZipFile, entries: Entry[]): Promise<Manifest> {
  const entry =
    entries.find(({ fileName }) => fileName === MANIFEST) ?? damaged(new Error(`it has no ${MANIFEST}.`));
  const given = await buffer(readEntry(zip, entry))
    .then((bytes) => JSON.parse(bytes.toString()))
    .catch(damaged);
  if (given?.format > FORMAT) throw new Error(NEWER);
  const manifest = manifestSchema.safeParse(given).data ?? damaged(new Error(`${MANIFEST} is incomplete.`));
  if (!isKnownLevel(manifest.level)) throw new Error(NEWER);
  return manifest;
}

async function* readEntry(zip: ZipFile, entry: Entry): AsyncIterable<Buffer> {
  yield* await zip.openReadStreamPromise(entry);
}

/** yauzl checks no checksum. */
async function verifyEntry(zip: ZipFile, entry: Entry): Promise<void> {
  let checksum = 0;
  for await (const chunk of readEntry(zip, entry)) checksum = crc32(chunk, checksum);
  if (checksum !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum.`);
}
