import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { type ReceivedZip, withReceivedZip } from "@/server/platform/builds/receive-zip";

export async function zipOf(files: Record<string, string | Buffer>, options = {}) {
  const archive = new ZipFile();
  for (const [path, content] of Object.entries(files)) archive.addBuffer(Buffer.from(content), path, options);
  archive.end();
  return buffer(archive.outputStream);
}

export const smallZip = (text = "A game") => zipOf({ "index.html": text });

export const withZipFile = <T>(zip: Buffer, use: (file: ReceivedZip) => Promise<T>) =>
  withReceivedZip([zip], use);
