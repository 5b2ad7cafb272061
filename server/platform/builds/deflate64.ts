import { openAsBlob } from "node:fs";
import type { Entry } from "@zip.js/zip.js";

/** Windows Explorer packs with it once a folder is large. */
export const DEFLATE64 = 9;

/**
 * Reads a zip's Deflate64 files, each named by where its header is. zip.js refuses sizes that lie.
 * Other files are left to yauzl, which is five times as fast on small ones.
 */
export function deflate64Reader(zipPath: string): (offset: number) => AsyncIterable<Buffer> {
  let entries: Promise<Map<number, Entry>> | undefined;
  return async function* (offset) {
    entries ??= listEntries(zipPath);
    const entry = (await entries).get(offset);
    if (!entry || entry.directory) throw new Error("its list of files is damaged");
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    // A failure aborts the stream, and so reaches whoever reads it.
    entry.getData(writable).catch((error) => writable.abort(error).catch(() => undefined));
    for await (const chunk of readable) yield Buffer.from(chunk);
  };
}

async function listEntries(zipPath: string): Promise<Map<number, Entry>> {
  const { BlobReader, ZipReader } = await import("@zip.js/zip.js");
  const options = { useWebWorkers: false, strictness: "tolerant" } as const;
  const entries = await new ZipReader(new BlobReader(await openAsBlob(zipPath)), options).getEntries();
  return new Map(entries.map((entry) => [entry.offset, entry]));
}
