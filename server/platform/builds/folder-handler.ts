import { realpath, stat } from "node:fs/promises";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { isAbsolute, join, relative, sep } from "node:path";
import send from "send";
import { contentHeaders } from "./content-headers";

/** Serves the files under `root`, except hidden ones and any that a link leads to outside it. */
export function folderHandler(root: string): RequestListener {
  return (request, response) => {
    if (request.method !== "GET" && request.method !== "HEAD") {
      response.writeHead(405, { allow: "GET, HEAD" }).end();
      return;
    }
    serveFile(root, request, response).catch(() => {
      response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    });
  };
}

async function serveFile(root: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const url = new URL(`http://build${request.url}`);
  const path = decodeURIComponent(url.pathname) + (url.pathname.endsWith("/") ? "index.html" : "");
  const file = await realpath(join(root, path));
  const inside = relative(await realpath(root), file);
  // A leading dot covers both ".." and hidden files such as .env and .git.
  if (isAbsolute(inside) || inside.split(sep).some((part) => part.startsWith("."))) {
    throw new Error("Not part of the build.");
  }
  const found = await stat(file);
  if (found.isDirectory()) {
    response.writeHead(301, { location: `${url.pathname.replace(/^\/+/, "/")}/${url.search}` }).end();
    return;
  }
  if (!found.isFile()) throw new Error("Not a file.");
  for (const [name, value] of Object.entries(await contentHeaders(file))) response.setHeader(name, value);
  send(request, encodeURI(file), { dotfiles: "allow", index: false }).pipe(response);
}
