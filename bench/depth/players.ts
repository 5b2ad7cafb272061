import { join } from "node:path";
import type { Browser } from "playwright-core";
import { replayAgent, runAgent } from "@/bench/games/agent-runner";
import { checkWith } from "@/bench/speed/against";
import type { Report } from "@/core/evidence/report";
import { isFlagged } from "./figures";
import { playAtRandom } from "./random-player";
import type { Outcome, Player } from "./results";

export interface Turn {
  browser: Browser;
  url: string;
  folder: string;
  isMutant: boolean;
  budget: number;
  seed: number;
  against?: string;
}

const outcomeOf = ({ verdict, findings, durationMs, reached }: Report): Outcome => ({
  verdict,
  codes: findings.map(({ code }) => code),
  seconds: durationMs / 1000,
  reached,
});

async function agent(depth: "standard" | "deep", turn: Turn): Promise<Outcome> {
  const { browser, url, folder } = turn;
  const budgetSeconds = depth === "deep" ? turn.budget : undefined;
  const report = await runAgent(browser, url, folder, { depth, budgetSeconds });
  const outcome = outcomeOf(report);
  if (!turn.isMutant || !isFlagged(outcome) || !report.findings[0]?.steps) return outcome;
  const replay = await replayAgent(browser, url, folder, join(folder, "replay"));
  return { ...outcome, replay: replay.outcome };
}

async function release({ against, url, folder }: Turn): Promise<Outcome> {
  if (!against) throw new Error("The release player needs --against.");
  return outcomeOf(await checkWith(against, url, ["--out", folder]));
}

async function random({ browser, url, folder, budget, seed }: Turn): Promise<Outcome> {
  const start = Date.now();
  const codes = await playAtRandom(browser, url, folder, { seconds: budget, seed });
  return { verdict: codes.length > 0 ? "broken" : "playable", codes, seconds: (Date.now() - start) / 1000 };
}

export function play(player: Player, turn: Turn): Promise<Outcome> {
  if (player === "release") return release(turn);
  return player === "random" ? random(turn) : agent(player, turn);
}
