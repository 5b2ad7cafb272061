import { join } from "node:path";
import { Option } from "commander";
import { withCleanUps } from "@/bench/clean-ups";
import { benchmarkCommand, outOption, runBenchmark, typedPath } from "@/bench/command-line";
import { machine } from "@/bench/figures";
import { type Game, type GameFilter, loadCorpus } from "@/bench/games/corpus";
import { withGameServer } from "@/bench/games/game-server";
import { appendResult, readResults } from "@/bench/results-file";
import { BROWSERS, OTHER_BROWSERS } from "@/core/checks/browsers";
import { plays } from "@/core/checks/check-plan";
import { CONDITIONS } from "@/core/checks/conditions";
import { causeOf } from "@/core/checks/further-checks";
import { DEPTHS, type Depth, type Report } from "@/core/evidence/report";
import { runCheck } from "@/server/agent/run-check";
import { BrowserSession } from "@/server/cli/browser-session";
import { folderEvidence } from "@/server/platform/storage/folder-evidence";
import { FAULTS, type Fault } from "./faults";
import { type Result, tablesOf } from "./results";

interface Flags extends GameFilter {
  out: string;
  depth: Depth;
  cases: "browsers" | "conditions" | "faults";
}

async function measure(game: Game, session: BrowserSession, { out, depth, cases }: Flags): Promise<void> {
  const filesOf = (way: string, fault?: Fault): ReturnType<typeof folderEvidence> =>
    folderEvidence(join(out, game.id, fault?.name ?? "intact", way));
  const check = async (way: Result["way"], fault?: Fault): Promise<void> => {
    const key = { game: game.id, fault: fault?.name ?? null, way };
    const isIt = (done: Result): boolean =>
      done.game === key.game && done.fault === key.fault && done.way === way;
    if (readResults<Result>(out).some(isIt)) return;
    // No fault shows in a plain Chromium, so the intact game's check stands for it.
    const plain = way === "chromium" ? undefined : filesOf("chromium");
    const options = { depth, files: filesOf(way, fault), previous: plain, control: plain };
    const circumstances = { condition: CONDITIONS.find((name) => name === way) };
    const report = await withGameServer(
      game,
      { inject: fault && `<script>${fault.script}</script>` },
      ({ url }) =>
        session.use(
          (host) =>
            runCheck({ ...host, ...options, url, circumstances, inChromium: (work) => session.use(work) }),
          BROWSERS.find((name) => name === way),
        ),
    );
    const result = { ...key, verdict: report.verdict, code: causeOf(report), durationMs: report.durationMs };
    appendResult<Result>(out, result);
    console.error(Object.values(result).join(" "));
  };
  await check("chromium");
  const intact: Report = JSON.parse(
    new TextDecoder().decode((await filesOf("chromium").read("report.json")) ?? undefined),
  );
  if (cases === "browsers") for (const browser of OTHER_BROWSERS) await check(browser);
  if (cases === "browsers" || !plays(intact.verdict)) return;
  for (const fault of FAULTS) {
    if (cases === "conditions" && fault.condition) await check(fault.condition);
    if (cases !== "faults" || fault.fits?.(intact) === false) continue;
    for (const way of fault.condition ? [fault.condition] : OTHER_BROWSERS) await check(way, fault);
  }
}

async function main(folder: string, flags: Flags): Promise<void> {
  await withCleanUps(async (defer) => {
    const session = new BrowserSession(true);
    defer(() => session.close());
    for (const game of loadCorpus(folder, flags))
      if (game.status === "plays") await measure(game, session, flags);
  });
  console.log(`# Browsers and conditions\n\nMachine: ${machine()}\n\n${tablesOf(readResults(flags.out))}`);
}

await runBenchmark(
  benchmarkCommand("browsers")
    .argument("<folder>", "the games, each in a sub-folder named by its id", typedPath)
    .addOption(new Option("--depth <depth>", "of each check").choices(DEPTHS).default("standard"))
    .addOption(
      new Option(
        "--cases <cases>",
        "intact games in each browser, or under each condition, or games with a fault",
      )
        .choices(["browsers", "conditions", "faults"])
        .default("browsers"),
    )
    .addOption(outOption("browsers"))
    .action(main),
);
