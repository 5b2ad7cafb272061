import { rm } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { type Game, loadCorpus } from "@/bench/games/corpus";
import { seededRandom, shuffled } from "@/core/random";
import type { Report } from "@/core/report";
import { BrowserSession } from "@/server/cli/browser-session";
import { checkTarget } from "@/server/cli/check/check-target";
import type { CheckFlags } from "@/server/cli/check/flags";
import { type PlannedCheck, planChecks } from "@/server/cli/check/plan";
import type { AccuracyFlags } from "../run";
import { copyOf, HOST_CASES } from "./cases";

interface Outcome {
  name: string;
  code: string | null;
  report: Report;
}

async function check(page: string, flags: CheckFlags, session: BrowserSession): Promise<Report> {
  const [planned] = (await planChecks([page], flags, console.error)) as [PlannedCheck];
  const progress = { update: () => undefined, end: () => undefined };
  const { signal } = new AbortController();
  return checkTarget(planned, { flags, session, progress, signal }).finally(planned.target.close);
}

function tables(outcomes: Outcome[]): string {
  const [healthy, faulty] = [outcomes.filter(({ code }) => !code), outcomes.filter(({ code }) => code)];
  const isRight = ({ code, report }: Outcome): boolean =>
    code
      ? report.verdict === "broken" && report.findings[0]?.code === code
      : /playable|degraded/.test(report.verdict);
  return [
    "# Hosts and conditions\n\n| Figure | Measured | Target |\n|---|---|---|",
    `| The right cause comes first | ${faulty.filter(isRight).length} of ${faulty.length} | 90% or more |`,
    `| Healthy games that pass | ${healthy.filter(isRight).length} of ${healthy.length} | |`,
    `| Healthy games called broken | ${healthy.filter(({ report }) => report.verdict === "broken").length} | none |\n`,
    ...outcomes
      .filter((outcome) => !isRight(outcome))
      .map(({ name, report }) => `- ${name}: ${report.verdict}. ${report.summary}`),
  ].join("\n");
}

/** Puts the faults of hosts and conditions into copies of real games. A sample takes the cases in turn, each on another game. */
export async function runHostCases(folder: string, flags: AccuracyFlags): Promise<string> {
  const games = shuffled(
    loadCorpus(folder, flags).filter(({ status }) => status === "plays"),
    seededRandom(flags.seed),
  );
  const kinds = Object.entries(HOST_CASES);
  const stride = Math.max(1, Math.floor(games.length / kinds.length));
  const cases = games.flatMap((_, round) =>
    kinds.map((kind, index) => [games[(round + index * stride) % games.length] as Game, kind] as const),
  );
  const session = new BrowserSession(true);
  const outcomes: Outcome[] = [];
  let begun = 0;
  try {
    await pLimit(flags.concurrency).map(cases, async ([game, [kind, { code, flags: own, spoil }]]) => {
      if (begun >= (flags.sample ?? cases.length)) return;
      begun++;
      const out = join(flags.out, game.id, kind);
      await rm(out, { recursive: true, force: true });
      const copy = await copyOf(game, join(out, "build"));
      if (!copy) return void begun--;
      await spoil?.(copy);
      const report = await check(copy.page, { concurrency: 1, failOn: "broken", out, ...own }, session);
      outcomes.push({ name: `${game.id}/${kind}`, code, report });
      console.error(`${game.id}/${kind}: ${report.verdict} ${report.findings[0]?.code ?? ""}`);
    });
  } finally {
    await session.close();
  }
  return tables(outcomes);
}
