import { Readable } from "node:stream";

/** A download that is made no faster than it is read. */
export function zipResponse(zip: Readable, name: string): Response {
  const strategy = new ByteLengthQueuingStrategy({ highWaterMark: 2 ** 18 });
  return new Response(Readable.toWeb(zip, { strategy }) as ReadableStream, {
    headers: {
      "content-type": "application/zip",
      "content-disposition": `attachment; filename="${name}"`,
      "cache-control": "no-store",
    },
  });
}
