import { median, table } from "@/bench/figures";
import { HOUR } from "@/core/values/time";
import type { RepeatTiming } from "./repeats";
import { seconds } from "./tables";

const CORES = 2;

export function repeatTables(timings: RepeatTiming[]): string {
  const passed = timings.flatMap(({ repeat, ...rest }) => (repeat ? [{ ...rest, repeat }] : []));
  const compared = passed.flatMap(({ repeat, otherCoreMs }) =>
    otherCoreMs ? [repeat.coreMs / otherCoreMs] : [],
  );
  const noticed = passed.flatMap(({ noticed = {} }) => Object.values(noticed));
  const meanCoreMs = passed.reduce((sum, { repeat }) => sum + repeat.coreMs, 0) / passed.length;
  const share = (some: unknown[], all: unknown[]): string => `${some.length} of ${all.length}`;
  const ratio =
    median(passed.map(({ repeat }) => repeat.wallMs)) / median(passed.map(({ scriptMs }) => scriptMs));
  const figures = [
    [
      "Repeats that were short proofs",
      share(
        passed.filter(({ repeat }) => repeat.kind === "short"),
        passed,
      ),
      "",
    ],
    ["Median repeat / median script", ratio.toFixed(2), "0.25 or less"],
    [
      `Core time of a repeat / the other checkout's, median of ${compared.length}`,
      median(compared).toFixed(2),
      "0.2 or less",
    ],
    ["Repeats an hour that two cores have the time for", ((CORES * HOUR) / meanCoreMs).toFixed(0), ""],
    ["Faults that brought the full check", share(noticed.filter(Boolean), noticed), "All"],
    [
      "Unchanged games that a full check would put in the inbox",
      share(
        passed.filter(({ noise }) => noise?.length),
        passed,
      ),
      "Under 2%",
    ],
  ];
  const games = timings.map(({ id, engine, verdict, scriptMs, firstMs, repeat, otherCoreMs }) => [
    id,
    engine,
    seconds(scriptMs),
    `${seconds(firstMs)} ${verdict}`,
    repeat ? `${seconds(repeat.wallMs)} ${repeat.kind} ${repeat.reason}` : "",
    repeat ? seconds(repeat.coreMs) : "",
    otherCoreMs ? seconds(otherCoreMs) : "",
  ]);
  return [
    table(["Figure", "Result", "Target"], figures),
    table(["Game", "Engine", "Script", "First check", "Repeat", "Its core time", "The other's"], games),
  ].join("\n\n");
}
