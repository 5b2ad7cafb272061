import { readdir } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { contentType } from "mime-types";

const PRECOMPRESSED = /(\.js|\.wasm|\.data|\.json)\.(gz|br)$/i;

/** Unity needs the browser to unpack its .gz and .br files. Other games unpack theirs themselves. */
export async function contentHeaders(file: string): Promise<Record<string, string>> {
  const [, inner, compression] = PRECOMPRESSED.exec(file) ?? [];
  if (!inner || !compression || !(await isUnityFolder(dirname(file))))
    return { "content-type": typeOf(file) };
  return { "content-type": typeOf(inner), "content-encoding": /gz/i.test(compression) ? "gzip" : "br" };
}

function typeOf(file: string): string {
  return contentType(basename(file).split(".").pop() ?? "") || "application/octet-stream";
}

async function isUnityFolder(folder: string): Promise<boolean> {
  return (await readdir(folder)).some((name) => /\.loader\.js$|\.framework\.js\.(gz|br)$/i.test(name));
}
