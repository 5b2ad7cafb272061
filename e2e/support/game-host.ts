import { readFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import { basename, join } from "node:path";
import { lookup } from "mime-types";
import { samplePath } from "@/server/platform/samples";
import { listenOnLoopback } from "./ports";

/** Hosts the working sample as someone's live game, which a test can stall, edit or move. */
export async function startGameHost() {
  const stalled = new Set<ServerResponse>();
  let gate = Promise.resolve();
  let open = () => {};
  const state = {
    requests: 0,
    edit: (_name: string, text: string) => text,
    redirectTo: undefined as string | undefined,
  };

  const server = createServer(async (request, response) => {
    state.requests++;
    stalled.add(response);
    response.on("close", () => stalled.delete(response));
    await gate;
    if (state.redirectTo) return void response.writeHead(302, { location: state.redirectTo }).end();
    const name = request.url!.endsWith("/") ? "index.html" : basename(request.url!);
    const text = await readFile(join(samplePath("working"), name), "utf8").catch(() => null);
    if (text === null) return void response.writeHead(404).end();
    response.writeHead(200, { "content-type": lookup(name) || "text/plain" }).end(state.edit(name, text));
  });
  const host = `127.0.0.1:${await listenOnLoopback(server)}`;

  return Object.assign(state, {
    host,
    url: `http://${host}/firefly-night/`,
    /** How many requests are open and unanswered. */
    waiting: () => stalled.size,
    stall() {
      gate = new Promise((resolve) => {
        open = resolve;
      });
    },
    resume: () => open(),
    close() {
      server.close().closeAllConnections();
    },
  });
}
