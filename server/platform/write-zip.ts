import { type PassThrough, Readable } from "node:stream";
import { ZipFile } from "yazl";

/** Resolves once the content has been read, so a slow reader holds back whoever adds. */
export type AddToZip = (name: string, content: Uint8Array | AsyncIterable<Uint8Array>) => Promise<void>;

const COMPRESSED_ALREADY = /\.(webp|png|jpg|zip)$/;

/** A zip of whatever `fill` adds, one at a time. The stream fails if `fill` does, and adding fails once it is closed. */
export function writeZip(fill: (add: AddToZip) => Promise<void>): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on("error", fail);

  const add: AddToZip = (name, content) =>
    new Promise((resolve, reject) => {
      const source = Readable.from(content instanceof Uint8Array ? [content] : content, {
        objectMode: false,
      });
      const onClose = (): void => {
        // It may be reading a file, or an answer from the bucket.
        source.destroy();
        if (content instanceof Readable) content.destroy();
        reject(new Error("The zip's reader has gone."));
      };
      if (output.destroyed) return onClose();
      output.once("close", onClose);
      source.once("error", reject).once("end", () => {
        output.off("close", onClose);
        resolve();
      });
      const compressionLevel = COMPRESSED_ALREADY.test(name) ? 0 : 1;
      zip.addReadStreamLazy(name, { compressionLevel }, (give) => give(null, source));
    });

  fill(add).then(() => zip.end(), fail);
  return output;
}
