import { median, table } from "@/bench/figures";
import { type BrowserName, OTHER_BROWSERS } from "@/core/checks/browsers";
import { plays } from "@/core/checks/check-plan";
import type { Condition } from "@/core/checks/conditions";
import type { Verdict } from "@/core/evidence/report";
import { FAULTS } from "./faults";

export interface Result {
  game: string;
  /** Null for the intact game. */
  fault: string | null;
  /** A browser, or a condition in Chromium. */
  way: BrowserName | Condition;
  verdict: Verdict;
  code: string | null;
  durationMs: number;
}

export function tablesOf(results: Result[]): string {
  const intact = results.filter(({ fault }) => !fault);
  const chromium = (game: string): Result | undefined =>
    intact.find((result) => result.game === game && result.way === "chromium");
  const ways = [...new Set(intact.map(({ way }) => way))].map((way) => {
    const own = intact.filter((result) => result.way === way);
    const named = (verdict: Verdict): string =>
      own
        .flatMap((result) => (result.verdict === verdict ? `${result.game} (${result.code})` : []))
        .join(", ");
    const ratios = own.map(({ game, durationMs }) => durationMs / (chromium(game)?.durationMs ?? Number.NaN));
    const passed = `${own.filter(({ verdict }) => plays(verdict)).length} of ${own.length}`;
    return [
      way,
      passed,
      median(ratios).toFixed(2),
      named("broken"),
      named("degraded"),
      named("inconclusive"),
    ];
  });
  const faults = FAULTS.flatMap(({ name, code, condition }) =>
    (condition ? [condition] : OTHER_BROWSERS).flatMap((way) => {
      const own = results.filter((result) => result.fault === name && result.way === way);
      const missed = own.filter((result) => result.code !== code).map(({ game }) => game);
      return own.length > 0
        ? [[name, way, `${own.length - missed.length} of ${own.length}`, missed.join(", ")]]
        : [];
    }),
  );
  return [
    table(["Intact games", "Passed", "Median time / Chromium's", "Broken", "Degraded", "Inconclusive"], ways),
    table(["Fault", "Checked in", "Caught with its cause", "Missed"], faults),
  ].join("\n\n");
}
