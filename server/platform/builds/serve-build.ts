import { mkdtemp, realpath, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { SAMPLE_NAMES, samplePath } from "@/server/platform/samples";
import { extractZip } from "./extract-zip";
import { findEntry, isHtmlName, unwrapFolder } from "./find-entry";
import { folderHandler } from "./folder-handler";
import { listenOnLoopback } from "./loopback-server";

export interface ServedBuild {
  /** The address of the build's first page. */
  url: string;
  close(): Promise<void>;
}

export interface ServeOptions {
  /** For an HTML file: a folder above it to serve, in place of the file's own. */
  root?: string;
}

interface Site {
  root: string;
  entry: string;
  /** A folder to delete afterwards. */
  scratch?: string;
}

const OWN_FAULTS = /^E(NOSPC|DQUOT|ACCES|ROFS|MFILE|IO)$/;

/** Serves a folder, an HTML file or a zip on a loopback origin of its own. Rejects in plain words. */
export async function serveBuild(path: string, options: ServeOptions = {}): Promise<ServedBuild> {
  const { root, entry, scratch } = await openSite(path, options);
  const server = await listenOnLoopback(folderHandler(root));
  const page = entry === "index.html" ? "" : entry.split("/").map(encodeURIComponent).join("/");
  return {
    url: `${server.origin}/${page}`,
    async close() {
      await server.close();
      if (scratch) await rm(scratch, { recursive: true, force: true });
    },
  };
}

async function openSite(path: string, options: ServeOptions): Promise<Site> {
  const found = await stat(path).catch(() => null);
  if (!found) throw new Error(`There is no file or folder at ${path}.`);
  if (SAMPLE_NAMES.some((name) => samplePath(name) === resolve(path))) {
    // The bundled samples share one copy of the game's code.
    return { root: dirname(resolve(path)), entry: `${basename(resolve(path))}/index.html` };
  }
  if (found.isDirectory()) return openFolder(resolve(path), path);
  if (found.isFile() && /\.zip$/i.test(path)) return openZip(path, path);
  if (!found.isFile() || !isHtmlName(path))
    throw new Error(`${path} is not a folder, an HTML file or a zip.`);
  const page = await realpath(path);
  const root = options.root ? await realpath(options.root) : dirname(page);
  return { root, entry: relative(root, page).split(sep).join("/") };
}

async function openFolder(folder: string, name: string): Promise<Site> {
  const root = await unwrapFolder(folder);
  return { root, entry: await findEntry(root, name) };
}

/** Why a zip cannot be played, if it cannot. Rejects only for a fault of this machine's, such as a full disk. */
export async function faultOfZip(path: string, name: string): Promise<string | undefined> {
  try {
    await rm((await openZip(path, name)).scratch, { recursive: true, force: true });
    return undefined;
  } catch (error) {
    const { message, code, cause } = error as NodeJS.ErrnoException;
    if (OWN_FAULTS.test(code ?? (cause as NodeJS.ErrnoException | undefined)?.code ?? "")) throw error;
    return message;
  }
}

async function openZip(path: string, name: string): Promise<Required<Site>> {
  const scratch = await mkdtemp(join(tmpdir(), "playproof-build-"));
  try {
    await extractZip(path, scratch).catch((cause: Error) => {
      throw new Error(`${name} cannot be unpacked: ${cause.message.replace(/\.$/, "")}.`, { cause });
    });
    return { ...(await openFolder(scratch, name)), scratch };
  } catch (error) {
    await rm(scratch, { recursive: true, force: true });
    throw error;
  }
}
