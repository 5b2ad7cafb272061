import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import type { BuildFacts } from "@/core/checks/circumstances";

const CODE = /\.(html?|m?js|css|json)$/i;
const MAX_READ_BYTES = 30e6;
const MAX_ORIGINS = 200;
const LOOPBACK = /^(localhost|127\.)/;

async function* filesIn(root: string, folder = ""): AsyncGenerator<string> {
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    // Hidden files are not served, and are mostly a checkout's own.
    if (/^(\.|__MACOSX$)/.test(entry.name)) continue;
    if (entry.isDirectory()) yield* filesIn(root, `${folder}${entry.name}/`);
    else if (entry.isFile()) yield folder + entry.name;
  }
}

export async function buildFacts(root: string): Promise<BuildFacts> {
  const facts = { files: 0, bytes: 0, largest: { path: "", bytes: 0 }, longestPath: "", hasIndex: false };
  const hosts = { http: new Set<string>(), https: new Set<string>() };
  const sockets = { ws: false, wss: false };
  const socketHosts = { ws: new Set<string>(), wss: new Set<string>() };
  for await (const path of filesIn(root)) {
    const { size: bytes } = await stat(join(root, path));
    facts.files++;
    facts.hasIndex ||= /(^|\/)index\.html$/.test(path);
    facts.bytes += bytes;
    if (bytes > facts.largest.bytes) facts.largest = { path, bytes };
    if (path.length > facts.longestPath.length) facts.longestPath = path;
    const code = CODE.test(path) && bytes <= MAX_READ_BYTES ? await readFile(join(root, path), "latin1") : "";
    for (const [, scheme, host = ""] of code.matchAll(/\b(https?):\/\/([\w.-]{1,253})/g))
      hosts[scheme as keyof typeof hosts].add(host.toLowerCase());
    for (const [, scheme, host = ""] of code.matchAll(/\b(wss?):\/\/([\w.-]{1,253})/g))
      socketHosts[scheme as keyof typeof socketHosts].add(host.toLowerCase());
    sockets.ws ||= /\bws:\/\//.test(code);
    sockets.wss ||= /["'`]wss\b/.test(code);
  }
  const onlyIn = (plain: Set<string>, secure: Set<string>): string[] =>
    [...plain].filter((host) => !secure.has(host) && !LOOPBACK.test(host)).slice(0, MAX_ORIGINS);
  return {
    ...facts,
    insecure: {
      hosts: onlyIn(hosts.http, hosts.https),
      sockets: sockets.ws && !sockets.wss,
      socketHosts: onlyIn(socketHosts.ws, socketHosts.wss),
    },
  };
}
