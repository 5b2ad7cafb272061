import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { contentType } from "mime-types";
import type { HostProfile } from "@/core/hosts/profile";

const PRECOMPRESSED = /(\.js|\.wasm|\.data|\.json)\.(gz|br)$/i;

export async function contentHeaders(file: string, host: HostProfile): Promise<Record<string, string>> {
  const encoding = await encodingOf(file, host);
  const name = encoding ? basename(file).replace(/\.(gz|br)$/i, "") : basename(file);
  const extension = name.split(".").pop() ?? "";
  const own = Object.hasOwn(host.types, extension) && host.types[extension];
  const type = own || contentType(extension) || "application/octet-stream";
  return { "content-type": type, ...(encoding && { "content-encoding": encoding }) };
}

async function encodingOf(file: string, { encodings }: HostProfile): Promise<string | undefined> {
  const byName = /\.br$/i.test(file) ? "br" : "gzip";
  // Unity needs the browser to unpack its .gz and .br files. Other games unpack theirs themselves.
  if (encodings === "unity")
    return PRECOMPRESSED.test(file) && (await isUnityFolder(dirname(file))) ? byName : undefined;
  if (encodings === "none") return undefined;
  const start = await buffer(createReadStream(file, { end: 1 }));
  return byName === "br" || start.toString("hex") === "1f8b" ? byName : undefined;
}

async function isUnityFolder(folder: string): Promise<boolean> {
  return (await readdir(folder)).some((name) => /\.loader\.js$|\.framework\.js\.(gz|br)$/i.test(name));
}
