import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packFile, unpackFiles } from "./packed-files";

async function unpacked(bytes: Buffer, chunkSize: number) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, n) =>
    bytes.subarray(n * chunkSize, (n + 1) * chunkSize),
  );
  const files: [string, Buffer][] = [];
  for await (const { key, content } of unpackFiles(Readable.from(chunks)))
    files.push([key, await buffer(content)]);
  return files;
}

test("files come back as they were packed, wherever the stream is cut, and a short one is noticed", async () => {
  const file = fc.tuple(fc.stringMatching(/^\w{1,9}\/\w{1,9}$/), fc.uint8Array({ max: 12 }).map(Buffer.from));
  const property = fc.asyncProperty(
    fc.array(file, { minLength: 1 }),
    fc.integer({ min: 1, max: 40 }),
    async (files, size) => {
      const packed = await Promise.all(
        files.map(([key, bytes]) =>
          buffer(packFile(key, { size: bytes.length, content: Readable.from([bytes]) })),
        ),
      );
      expect(await unpacked(Buffer.concat(packed), size)).toEqual(files);
      await expect(unpacked(Buffer.concat(packed).subarray(0, -1), size)).rejects.toThrow("damaged");
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 200 });
});
