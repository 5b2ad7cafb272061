import { mkdtemp, realpath, rm, stat } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { BuildFacts } from "@/core/checks/circumstances";
import { type HostProfile, OWN_SERVER, ZERO_SIZE_QUERY } from "@/core/hosts/profile";
import { SAMPLE_NAMES, samplePath } from "@/server/platform/samples";
import { buildFacts } from "./build-facts";
import { cannotUnpack, extractZip } from "./extract-zip";
import { findEntry, isHtmlName, unwrapFolder } from "./find-entry";
import { type Folder, folderHandler, isolationHeaders } from "./folder-handler";
import { hostPage } from "./host-page";
import { listenOnLoopback } from "./loopback-server";

export interface ServedBuild {
  /** The address of the build's first page, or of the host's page around it. */
  url: string;
  /** Each `host:port` that it is served on. */
  hosts: string[];
  /** Read only for a build that has a host profile. */
  facts?: BuildFacts;
  previous?: { url: string; whileServed<T>(work: () => Promise<T>): Promise<T> };
  close(): Promise<void>;
}

export interface ServeOptions {
  /** For an HTML file: a folder above it to serve, in place of the file's own. */
  root?: string;
  host?: HostProfile;
  /** The path of an older build, which can take this one's place for a while. */
  previous?: string;
}

interface Site extends Folder {
  /** A folder to delete afterwards. */
  scratch?: string;
}

const UPLOAD_NUMBERS = { previous: "1000001", present: "1000002" };

/** Serves a folder, an HTML file or a zip on a loopback origin of its own. Rejects in plain words. */
export async function serveBuild(path: string, options: ServeOptions = {}): Promise<ServedBuild> {
  const { host = OWN_SERVER, previous } = options;
  const site = await openSite(path, options);
  const old = previous
    ? await openSite(previous, {}).catch((error) => removeScratch(site).then(() => Promise.reject(error)))
    : null;
  const present = uploaded(site, host, UPLOAD_NUMBERS.present);
  let served = present;
  const server = await listenOnLoopback((request, response) => {
    if (!host.frame || !request.headers.host?.startsWith("localhost"))
      return served.handle(request, response);
    const { pathname, searchParams } = new URL(`http://host${request.url}`);
    response.writeHead(pathname === "/" ? 200 : 404, {
      "content-type": "text/html; charset=utf-8",
      ...isolationHeaders(host),
    });
    response.end(hostPage(host, server.origin + served.page, searchParams.has(ZERO_SIZE_QUERY)));
  });
  // To a browser, `localhost` and `127.0.0.1` are two sites.
  const around = `${server.origin.replace("127.0.0.1", "localhost")}/`;
  const urlOf = ({ page }: Upload): string => (host.frame ? around : server.origin + page);
  const earlier = old && uploaded(old, host, UPLOAD_NUMBERS.previous);
  return {
    url: urlOf(present),
    hosts: [server.origin, ...(host.frame ? [around] : [])].map((origin) => new URL(origin).host),
    ...(options.host && { facts: await buildFacts(site.root) }),
    ...(earlier && {
      previous: {
        url: urlOf(earlier),
        whileServed(work) {
          served = earlier;
          return work().finally(() => {
            served = present;
          });
        },
      },
    }),
    async close() {
      await server.close();
      await Promise.all([site, old].map(removeScratch));
    },
  };
}

interface Upload {
  /** The path of its first page. */
  page: string;
  handle: RequestListener;
}

function uploaded(site: Site, host: HostProfile, number: string): Upload {
  const path = host.path.replaceAll("{upload}", number);
  const isImplied = site.entry === "index.html" && !host.frame && host.indexes !== false;
  const page = isImplied ? "" : site.entry.split("/").map(encodeURIComponent).join("/");
  return { page: path + page, handle: folderHandler(site, { ...host, path }) };
}

async function removeScratch(site: Site | null): Promise<void> {
  if (site?.scratch) await rm(site.scratch, { recursive: true, force: true });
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

async function openZip(path: string, name: string): Promise<Required<Site>> {
  const scratch = await mkdtemp(join(tmpdir(), "playproof-build-"));
  try {
    await extractZip(path, scratch).catch(cannotUnpack(name));
    return { ...(await openFolder(scratch, name)), scratch };
  } catch (error) {
    await rm(scratch, { recursive: true, force: true });
    throw error;
  }
}
