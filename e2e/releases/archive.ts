import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

export async function pack(folder: string, file: string) {
  const tar = execFileSync("tar", ["-c", "--numeric-owner", "-f", "-", "-C", folder, "."], {
    maxBuffer: 2 ** 28,
  });
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  await writeFile(file, brotliCompressSync(tar, { params }));
}

export async function unpack(file: string, folder: string) {
  execFileSync("tar", ["-xf", "-", "-C", folder], { input: brotliDecompressSync(await readFile(file)) });
}
