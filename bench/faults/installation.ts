import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Defer } from "@/bench/clean-ups";
import { startBrowserless } from "@/e2e/pool/services";
import { freePort } from "@/e2e/support/ports";
import { startPostgres } from "@/e2e/support/postgres";
import type { Command, Settings } from "@/e2e/support/server";
import type { Game } from "./games";
import { mountSmallStore, type SmallStore } from "./small-store";
import { Supervised } from "./supervised";

export const SETUPS = ["postgres", "embedded"] as const;
export type Setup = (typeof SETUPS)[number];

export interface Installation {
  settings: Settings;
  apiUrl: string;
  /** The temporary folder of Playproof's processes, and of nothing else. */
  temp: string;
  store: SmallStore;
  /** In the embedded setup, the one process is both. */
  web: Supervised;
  workers: Supervised[];
  processes: Supervised[];
  database?: Awaited<ReturnType<typeof startPostgres>>;
  pool: Awaited<ReturnType<typeof startBrowserless>>[];
}

/** Starts all but Playproof's own processes. */
export async function install(
  setup: Setup,
  folder: string,
  games: Game[],
  defer: Defer,
): Promise<Installation> {
  const temp = join(folder, "t");
  mkdirSync(temp);
  const store = mountSmallStore(join(folder, "data/evidence"));
  defer(store.unmount);
  const isScaled = setup === "postgres";
  const database = isScaled ? await startPostgres() : undefined;
  defer(() => database?.stop());
  const pool = isScaled ? await Promise.all([startBrowserless(), startBrowserless()]) : [];
  defer(() => Promise.all(pool.map((server) => server.kill())));

  const port = await freePort();
  const settings = {
    PORT: String(port),
    TMPDIR: temp,
    // Its cache would count as left behind.
    NODE_DISABLE_COMPILE_CACHE: "1",
    PLAYPROOF_DATA_DIR: join(folder, "data"),
    PLAYPROOF_CONCURRENCY: isScaled ? "1" : "2",
    PLAYPROOF_ALLOW_PRIVATE: games.map(({ url }) => new URL(url).host).join(),
    ...(database && { DATABASE_URL: database.url, BROWSERLESS_URLS: pool.map(({ url }) => url).join() }),
  };
  const supervise = (command: Command, name: string): Supervised =>
    new Supervised(command, settings, join(folder, `${name}.log`));
  const web = supervise(isScaled ? "web" : "serve", "web");
  const workers = isScaled ? [supervise("worker", "worker-1"), supervise("worker", "worker-2")] : [web];
  const processes = [...new Set([web, ...workers])];
  defer(() => Promise.all(processes.map((one) => one.stop("SIGKILL"))));
  const apiUrl = `http://localhost:${port}/api/v1`;
  return { settings, apiUrl, temp, store, web, workers, processes, database, pool };
}
