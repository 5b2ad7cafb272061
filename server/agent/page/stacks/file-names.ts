import { posix } from "node:path";

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** A script's name for a developer: relative to the folder of the game's page, with no query. */
export function scriptName(address: string, gamePage: URL): string {
  const url = URL.parse(address);
  if (!url) return address.replace(/^\.\//, "");
  if (url.protocol === "blob:" || url.protocol === "data:") return "(script made in memory)";
  if (url.protocol === "wasm:") return "(WebAssembly)";
  // A bundler's own scheme, as in webpack://game/./src/level.ts.
  if (!url.protocol.startsWith("http")) return decoded(url.pathname).replace(/^\/+/, "");
  const path = url.pathname.replace(/\/$/, "/index.html");
  if (url.origin !== gamePage.origin) return url.origin + path;
  return decoded(posix.relative(new URL(".", gamePage).pathname, path));
}

/** Sources lie above a build's folder, by a way that says nothing about the project. */
export function sourceName(address: string, gamePage: URL): string {
  return scriptName(address, gamePage).replace(/^(\.\.\/)+/, "");
}
