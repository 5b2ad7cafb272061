import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { contentType } from "mime-types";
import { folderHandler } from "@/server/platform/builds/folder-handler";
import { listenOnLoopback } from "@/server/platform/builds/loopback-server";
import type { Game } from "./corpus";

const SLOW_MS = 1500;

/** What the serving side does to a game. It is read at each request. The game's files are never changed. */
export interface Tampering {
  /** HTML put at the top of the first page. */
  inject?: string;
  /** Paths that are answered with 404, never, or late. */
  missing?: string;
  hung?: string;
  slow?: string;
  /** A file that is served with other contents. Its path is from the game's folder. */
  replaced?: { file: string; contents: Buffer };
}

export interface Download {
  path: string;
  /** 0 while unanswered. */
  status: number;
  bytes: number;
}

export interface GameServer {
  url: string;
  downloads: Download[];
}

export async function withGameServer<T>(
  game: Pick<Game, "folder" | "entry">,
  tampering: Tampering,
  work: (server: GameServer) => Promise<T>,
): Promise<T> {
  const files = folderHandler({ root: game.folder, entry: "index.html" });
  const entry = encodeURI(`/${game.entry}`);
  const page = await readFile(join(game.folder, game.entry));
  const downloads: Download[] = [];

  const server = await listenOnLoopback((request, response) => {
    const path = request.url?.split("?")[0] ?? "/";
    const download = { path, status: 0, bytes: 0 };
    downloads.push(download);
    response.on("close", () => {
      if (!response.headersSent) return;
      download.status = response.statusCode;
      download.bytes = Number(response.getHeader("content-length") ?? 0);
    });
    if (path === tampering.hung) return;
    if (path === tampering.missing)
      response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    else if (path === tampering.slow) void sleep(SLOW_MS).then(() => files(request, response));
    else if (tampering.replaced && path === encodeURI(`/${tampering.replaced.file}`))
      response
        .setHeader("content-type", contentType(extname(path)) || "text/plain")
        .end(tampering.replaced.contents);
    else if (tampering.inject && path === entry)
      response.setHeader("content-type", "text/html; charset=utf-8").end(injectAtTop(page, tampering.inject));
    else files(request, response);
  });
  try {
    return await work({ url: server.origin + entry, downloads });
  } finally {
    await server.close();
  }
}

/** After the doctype, so that the page's layout mode does not change. */
function injectAtTop(page: Buffer, html: string): Buffer {
  const text = page.toString("latin1");
  const tag = /<head(\s[^>]*)?>/i.exec(text) ?? /<!doctype[^>]*>/i.exec(text);
  const at = tag ? tag.index + tag[0].length : 0;
  return Buffer.concat([page.subarray(0, at), Buffer.from(html), page.subarray(at)]);
}
