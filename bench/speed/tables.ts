import { median, table } from "@/bench/figures";
import { plays } from "@/core/checks/check-plan";
import type { Report } from "@/core/evidence/report";
import type { MemorySample } from "./memory";
import type { GameTiming } from "./time-game";

/** Memory counts as flat while it ends within this share of where it stood after warming up. */
const FLAT = 0.1;

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
const shown = (value: number, digits: number): string =>
  Number.isFinite(value) ? value.toFixed(digits) : "-";
const met = (value: number, holds: boolean): string =>
  Number.isFinite(value) ? (holds ? "yes" : "NO") : "-";
const pace = ({ played }: Report): number => played.gameMs / played.wallMs;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function timingTables(timings: GameTiming[]): string {
  const routeKnown = timings.filter(({ first }) => plays(first.verdict));
  const explored2d = timings.filter(({ game, first }) => game.dimensions === 2 && first.played.wallMs > 0);
  const ratio = (group: GameTiming[], key: "firstMs" | "repeatMs"): number =>
    median(group.map((timing) => timing[key])) / median(group.map(({ scriptMs }) => scriptMs));

  const first = ratio(timings, "firstMs");
  const repeat = ratio(routeKnown, "repeatMs");
  const speed = median(explored2d.map((timing) => pace(timing.first)));
  const perFile = sum(timings.map(({ downloads }) => downloads)) / sum(timings.map(({ files }) => files));
  const figures = [
    [
      "Median first check / median script",
      shown(first, 2),
      timings.length,
      "2 or less",
      met(first, first <= 2),
    ],
    [
      "Median repeat check / median script",
      shown(repeat, 2),
      routeKnown.length,
      "0.5 or less",
      met(repeat, repeat <= 0.5),
    ],
    [
      "Median game seconds per wall second, 2D",
      shown(speed, 1),
      explored2d.length,
      "5 or more",
      met(speed, speed >= 5),
    ],
    ["Downloads per file in a check", shown(perFile, 2), timings.length, "1", met(perFile, perFile <= 1)],
  ];
  const games = timings.map((timing) => [
    timing.game.id,
    timing.game.engine,
    seconds(timing.scriptMs),
    `${seconds(timing.firstMs)} ${timing.first.verdict}`,
    `${seconds(timing.repeatMs)} ${timing.repeat.verdict}`,
    shown(pace(timing.first), 1),
    `${timing.downloads}/${timing.files}`,
  ]);
  return [
    table(["Figure", "Result", "Games", "Target", "Met"], figures),
    table(
      ["Game", "Engine", "Script", "First check", "Repeat check", "Game s per s", "Downloads/files"],
      games,
    ),
  ].join("\n\n");
}

/** The first tenth of the runs is warm-up. The second tenth is set against the last. */
export function memoryTable(samples: MemorySample[]): string {
  const tenth = Math.ceil(samples.length / 10);
  const kinds = { heap: "Heap and buffers", resident: "Process, resident", browser: "Browser, resident" };
  const rows = (Object.keys(kinds) as (keyof MemorySample)[]).map((kind) => {
    const megabytes = samples.map((sample) => sample[kind] / 1e6);
    const early = median(megabytes.slice(tenth, 2 * tenth));
    const late = median(megabytes.slice(-tenth));
    const growth = late / early - 1;
    return [
      kinds[kind],
      shown(early, 0),
      shown(late, 0),
      `${shown(growth * 100, 1)}%`,
      met(growth, growth <= FLAT),
    ];
  });
  return table(
    [`Memory over ${samples.length} runs`, "After warm-up, MB", "At the end, MB", "Growth", "Flat"],
    rows,
  );
}
