import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { median, table } from "@/bench/figures";
import type { Game } from "@/bench/games/corpus";
import { withGameServer } from "@/bench/games/game-server";
import type { Report } from "@/core/evidence/report";
import { packageRoot } from "@/server/platform/package-root";
import { seconds } from "./tables";

const REPORT_BYTES = 64 * 2 ** 20;

/** Each checkout's own command, since an older agent cannot be loaded beside this one. */
export async function checkWith(checkout: string, url: string, flags: string[]): Promise<Report> {
  const command = [join(checkout, "bin/playproof.js"), "check", url, "--json", "--offline", "--no-model"];
  const env = { ...process.env, BROWSERLESS_URLS: "" };
  const { stdout } = await promisify(execFile)(process.execPath, [...command, ...flags], {
    env,
    maxBuffer: REPORT_BYTES,
  })
    // A verdict that does not pass ends with a status, and still has its report.
    .catch((error: Error & { stdout?: string }) => {
      if (!error.stdout) throw error;
      return { stdout: error.stdout };
    });
  return JSON.parse(stdout);
}

const outcome = ({ durationMs, verdict }: Report): string => `${seconds(durationMs)} ${verdict}`;

/** First checks by this checkout and by another, in turn, so that both meet the same machine. */
export async function compareCheckouts(games: Game[], other: string, depth?: string): Promise<string> {
  const pairs: { game: Game; ours: Report; theirs: Report }[] = [];
  for (const game of games) {
    const pair = await withGameServer(game, {}, async ({ url }) => ({
      game,
      theirs: await checkWith(other, url, []),
      ours: await checkWith(packageRoot(), url, depth ? ["--depth", depth] : []),
    }));
    pairs.push(pair);
    console.error(
      `[${pairs.length}/${games.length}] ${game.id}: ${outcome(pair.ours)}, ${outcome(pair.theirs)}`,
    );
  }
  const typical = (side: "ours" | "theirs"): number => median(pairs.map((pair) => pair[side].durationMs));
  const rows = pairs.map(({ game, ours, theirs }) => [game.id, game.engine, outcome(ours), outcome(theirs)]);
  return [
    table(
      ["Game", "Engine", "This checkout", "The other"],
      [...rows, ["Median", "", seconds(typical("ours")), seconds(typical("theirs"))]],
    ),
    `Median first check / the other checkout's: ${(typical("ours") / typical("theirs")).toFixed(2)}`,
  ].join("\n\n");
}
