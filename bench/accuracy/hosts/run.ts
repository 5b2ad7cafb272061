import { existsSync, readFileSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { type Game, loadCorpus } from "@/bench/games/corpus";
import type { Report } from "@/core/evidence/report";
import { seededRandom, shuffled } from "@/core/maths/random";
import { BrowserSession } from "@/server/cli/browser-session";
import { checkTarget } from "@/server/cli/check/check-target";
import type { CheckFlags } from "@/server/cli/check/flags";
import { type PlannedCheck, planChecks } from "@/server/cli/check/plan";
import type { ModelConfig } from "@/server/platform/model/model-config";
import { benchModel, modelLines } from "../model";
import type { AccuracyFlags } from "../run";
import { HOST_CASES, type HostCase } from "./cases";
import { copyOf } from "./copy";
import { hostTables, type Outcome } from "./tables";

async function check(
  page: string,
  flags: CheckFlags,
  session: BrowserSession,
  model: ModelConfig | undefined,
): Promise<Report> {
  const [planned] = (await planChecks([page], flags, console.error)) as [PlannedCheck];
  const progress = { update: () => undefined, end: () => undefined };
  const { signal } = new AbortController();
  return checkTarget(planned, { flags, session, progress, model, signal }).finally(planned.target.close);
}

/** Null if the game cannot take the case. A case that the folder already has a report of is not run again. */
async function runCase(
  game: Game,
  { flags, host, fits, spoil, update }: HostCase,
  folder: string,
  session: BrowserSession,
  model: ModelConfig | undefined,
): Promise<Report | null> {
  const [out, hostFile] = [join(folder, "run"), join(folder, "host.json")];
  if (existsSync(join(out, "report.json"))) return JSON.parse(readFileSync(join(out, "report.json"), "utf8"));
  if (fits?.(game) === false) return null;
  await rm(folder, { recursive: true, force: true });
  const copy = await copyOf(game, join(folder, "build"));
  if (!copy) return null;
  const old = update && (await copyOf(game, join(folder, "old")));
  await spoil?.(copy);
  if (old) await spoil?.(old);
  await update?.(copy);
  if (host) await writeFile(hostFile, JSON.stringify(host));
  const given = { host: host && hostFile, previous: old?.page, ...flags };
  return check(copy.page, { concurrency: 1, out, ...given }, session, model);
}

/** Puts the faults of hosts and conditions into copies of real games. A sample takes the cases in turn, each on another game. */
export async function runHostCases(folder: string, flags: AccuracyFlags): Promise<string> {
  const model = benchModel(flags.model);
  const games = shuffled(
    loadCorpus(folder, flags).filter(({ status }) => status === "plays"),
    seededRandom(flags.seed),
  );
  const kinds = Object.entries(HOST_CASES);
  const stride = Math.max(1, Math.floor(games.length / kinds.length));
  const cases = games
    .flatMap((_, round) =>
      kinds.map((kind, index) => [games[(round + index * stride) % games.length] as Game, kind] as const),
    )
    .filter(([, [kind]]) => flags.cases?.includes(kind) ?? true);
  const session = new BrowserSession(true);
  const outcomes: Outcome[] = [];
  let begun = 0;
  try {
    await pLimit(flags.concurrency).map(cases, async ([game, [kind, hostCase]]) => {
      if (begun >= (flags.sample ?? cases.length)) return;
      begun++;
      const report = await runCase(
        game,
        { ...hostCase, flags: { depth: flags.depth, ...hostCase.flags } },
        join(flags.out, game.id, kind),
        session,
        model,
      );
      if (!report) return void begun--;
      outcomes.push({ name: `${game.id}/${kind}`, code: hostCase.code, report });
      console.error(`${game.id}/${kind}: ${report.verdict} ${report.findings[0]?.code ?? ""}`);
    });
  } finally {
    await session.close();
  }
  return [hostTables(outcomes), ...modelLines(outcomes.map(({ report }) => report))].join("\n\n");
}
