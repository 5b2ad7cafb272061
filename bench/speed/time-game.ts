import { join } from "node:path";
import type { Browser } from "playwright-core";
import { runAgent } from "@/bench/games/agent-runner";
import type { Game } from "@/bench/games/corpus";
import { type Download, withGameServer } from "@/bench/games/game-server";
import type { Report } from "@/core/evidence/report";
import { playFixedScript } from "./fixed-script";

export interface GameTiming {
  game: Game;
  scriptMs: number;
  firstMs: number;
  repeatMs: number;
  first: Report;
  repeat: Report;
  /** During the first check: the files fetched, and how often one was sent in all. */
  files: number;
  downloads: number;
}

async function timed<T>(work: () => Promise<T>): Promise<[ms: number, result: T]> {
  const startedAt = performance.now();
  const result = await work();
  return [performance.now() - startedAt, result];
}

const wasSent = ({ status }: Download): boolean => status === 200 || status === 206;

/** The script, a first check and a repeat check, one after another on the same server. */
export function timeGame(browser: Browser, game: Game, scratch: string): Promise<GameTiming> {
  return withGameServer(game, {}, async ({ url, downloads }) => {
    const firstRun = join(scratch, game.id, "first");
    const [scriptMs] = await timed(() => playFixedScript(browser, url));
    downloads.length = 0;
    const [firstMs, first] = await timed(() => runAgent(browser, url, firstRun));
    const sent = downloads.filter(wasSent).map(({ path }) => path);
    const [repeatMs, repeat] = await timed(() =>
      runAgent(browser, url, join(scratch, game.id, "repeat"), { previous: firstRun }),
    );
    return {
      game,
      scriptMs,
      firstMs,
      repeatMs,
      first,
      repeat,
      files: new Set(sent).size,
      downloads: sent.length,
    };
  });
}
