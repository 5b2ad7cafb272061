import { createWriteStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join, posix, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { ZIP_LIMITS } from "@/server/platform/builds/zip-files";

/** Zips what a local check would serve: no hidden file, such as `.env`, and nothing that a link leads to outside. */
export async function zipFolder(folder: string, zipPath: string, signal: AbortSignal): Promise<void> {
  const root = await realpath(folder);
  const files: { file: string; name: string }[] = [];
  const markers: string[] = [];
  let bytes = 0;

  async function gather(within: string, above: string[]): Promise<void> {
    for (const entry of await readdir(join(root, within))) {
      const name = posix.join(within, entry);
      const file = await realpath(join(root, name)).catch(() => "");
      const inside = file.startsWith(root + sep) && !file.slice(root.length).includes(`${sep}.`);
      // It tells a host what to serve. Only its presence counts, so what it holds stays here.
      if (entry === ".nojekyll") markers.push(name);
      if (entry.startsWith(".") || !inside || above.includes(file)) continue;
      const found = await stat(file);
      if (found.isDirectory()) await gather(name, [...above, file]);
      if (!found.isFile()) continue;
      bytes += found.size;
      if (files.push({ file, name }) > ZIP_LIMITS.entries || bytes > ZIP_LIMITS.unpackedBytes) {
        const limits = `${ZIP_LIMITS.entries} files or ${ZIP_LIMITS.unpackedBytes / 2 ** 20} MiB`;
        throw new Error(`${folder} has more than ${limits}. Name the folder of the built game alone.`);
      }
    }
  }
  await gather("", []);

  const zip = new ZipFile();
  const output = createWriteStream(zipPath);
  zip.on("error", (error: Error) => output.destroy(error));
  for (const { file, name } of files) zip.addFile(file, name);
  for (const name of markers) zip.addBuffer(Buffer.alloc(0), name);
  zip.end();
  await pipeline(zip.outputStream, output, { signal });
}
