import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";

/** A zip's files by name. */
export async function unzip(bytes: Buffer) {
  const zip = await yauzl.fromBufferPromise(bytes);
  const files: Record<string, Buffer> = {};
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = await buffer(await zip.openReadStreamPromise(entry));
  return files;
}
