import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";

export interface ReceivedZip {
  path: string;
  bytes: number;
  sha256: string;
}

/** Keeps an upload on disk, not in memory, for as long as `use` takes. The HTTP server has limited its size. */
export async function withReceivedZip<T>(
  body: ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Uint8Array[] | null,
  use: (zip: ReceivedZip) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "playproof-upload-"));
  try {
    const path = join(folder, "build.zip");
    const hash = createHash("sha256");
    const file = createWriteStream(path);
    await pipeline(async function* () {
      for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
        hash.update(chunk);
        yield chunk;
      }
    }, file);
    return await use({ path, bytes: file.bytesWritten, sha256: hash.digest("hex") });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
