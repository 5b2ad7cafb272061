import { createServer } from "node:http";
import { listenOnLoopback } from "@/e2e/support/ports";
import { serveBuild } from "@/server/platform/builds/serve-build";
import { samplePath } from "@/server/platform/samples";

export interface Game {
  url: string;
  isBroken: boolean;
  /** A real play of a sample. The others are cheap. */
  isPlayed: boolean;
}

export const CHEAP_TEMPLATE = "name: It opens\nsteps:\n  - expect_text: Ready\n";
const PAGE = `<!doctype html><title>Tiny</title><body style="background:#246;color:#fff"><h1>Ready</h1>`;

export async function serveGames(): Promise<Game[]> {
  const port = await listenOnLoopback(
    createServer((request, response) => {
      const isGone = request.url?.startsWith("/gone");
      response
        .writeHead(isGone ? 404 : 200, { "content-type": "text/html" })
        .end(isGone ? "Not found" : PAGE);
    }),
  );
  const cheap = ["tiny-1", "tiny-2", "tiny-3", "gone-1", "gone-2"].map((path) => ({
    url: `http://127.0.0.1:${port}/${path}`,
    isBroken: path.startsWith("gone"),
    isPlayed: false,
  }));
  const samples = (["working", "broken"] as const).map(async (name) => ({
    url: (await serveBuild(samplePath(name), {})).url,
    isBroken: name === "broken",
    isPlayed: true,
  }));
  return [...cheap, ...(await Promise.all(samples))];
}
