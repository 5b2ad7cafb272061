import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import type { Browser } from "playwright-core";
import type { Game } from "@/bench/games/corpus";
import { type Tampering, withGameServer } from "@/bench/games/game-server";
import type { EgressRoute } from "@/server/agent/contract";
import { startEgressProxy } from "@/server/platform/egress/proxy";
import type { Change, PageSetup } from "./change";
import type { Subject } from "./subject";
import { type Visits, witnessed } from "./truth";

export interface Showing {
  host: { browser: Browser; url: string; egress: EgressRoute };
  visits: Visits;
}

/** Serves a subject's page with a change. Every change has the same address, so only one shows at a time. */
export type Stage = (change: Change) => Promise<Showing>;

let bundle: string | undefined;

function scriptFor(setup: PageSetup): string {
  bundle ??= buildSync({
    entryPoints: [fileURLToPath(new URL("./page/main.ts", import.meta.url))],
    globalName: "page",
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles[0]?.text;
  const data = JSON.stringify(setup).replaceAll("<", "\\u003c");
  return `<script>(()=>{${bundle};page.changePage(${data});document.currentScript.remove()})()</script>`;
}

export async function withStage<T>(
  browser: () => Promise<Browser>,
  { page, control, storage }: Subject,
  files: Pick<Game, "folder" | "entry">,
  work: (stage: Stage) => Promise<T>,
): Promise<T> {
  const tampering: Tampering = {};
  const query = "widget" in page ? `?widget=${encodeURIComponent(page.widget)}` : "";
  const egress = await startEgressProxy({ allowPrivate: "all", loopbackOnly: true });
  return withGameServer(files, tampering, ({ url }) =>
    work(async (change) => {
      tampering.inject = scriptFor({ control, change, storage });
      const visits: Visits = [];
      return { host: { browser: witnessed(await browser(), visits), url: url + query, egress }, visits };
    }),
  ).finally(() => egress.close());
}
