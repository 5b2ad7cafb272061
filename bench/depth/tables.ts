import { type Count, table } from "@/bench/figures";
import { SPLITS } from "@/bench/games/corpus";
import {
  caught,
  ended,
  intactFlagged,
  isCaught,
  isFlagged,
  judgedMutants,
  pairedSeconds,
  replaysSame,
  restarted,
} from "./figures";
import { KINDS, TRIGGERS } from "./mutants";
import { PLAYERS, type Player, type Result } from "./results";

const share = ({ hits, total }: Count): string =>
  total === 0 ? "" : `${hits} of ${total} (${Math.round((100 * hits) / total)}%)`;

function caughtTable(all: Result[], players: Player[]): string {
  const row = (name: string, among?: (result: Result) => boolean): string[] => [
    name,
    ...players.map((player) => share(caught(all, player, among))),
  ];
  return table(
    ["Mutants caught", ...players],
    [
      row("All"),
      ...SPLITS.map((split) => row(`Split: ${split}`, (result) => result.split === split)),
      ...TRIGGERS.map((trigger) => row(`Trigger: ${trigger}`, ({ mutant }) => mutant?.trigger === trigger)),
      ...KINDS.map((kind) => row(`Kind: ${kind}`, ({ mutant }) => mutant?.kind === kind)),
    ],
  );
}

function otherFigures(all: Result[], players: Player[]): string {
  const row = (name: string, figure: typeof ended, of: Player[] = ["standard", "deep"]): string[] => [
    name,
    ...players.map((player) => (of.includes(player) ? share(figure(all, player)) : "")),
  ];
  return table(
    ["Figure", ...players],
    [
      row("Intact games called broken or degraded", intactFlagged, players),
      row("Replays that show the fault again", replaysSame),
      row("Intact games with an end: it was reached", ended),
      row("Of those, restarted", restarted),
    ],
  );
}

function timeTable(all: Result[]): string {
  const intact = all.filter(({ mutant }) => !mutant);
  const rows = Object.entries({ "Intact games": intact, "All cases": all }).flatMap(([name, results]) => {
    const { pairs, standard, release } = pairedSeconds(results);
    return pairs
      ? [[name, pairs, standard.toFixed(1), release.toFixed(1), (standard / release).toFixed(2)]]
      : [];
  });
  return rows.length > 0 ? table(["Median seconds", "Pairs", "standard", "release", "Ratio"], rows) : "";
}

/** The runs to read: this checkout's misses, false alarms and failed replays. */
function missesTable(all: Result[]): string {
  const judged = judgedMutants(all);
  const whatIsWrong = (result: Result): string | null => {
    if (!result.mutant) return isFlagged(result) ? "intact, flagged" : null;
    if (!isCaught(all, result)) return judged.includes(result) ? "missed" : null;
    return result.replay && result.replay !== "same" ? `replay ${result.replay}` : null;
  };
  const rows = all
    .filter(({ player }) => player === "standard" || player === "deep")
    .flatMap((result) => {
      const wrong = whatIsWrong(result);
      return wrong ? [[result.folder, result.split, wrong, result.verdict, result.codes[0] ?? ""]] : [];
    });
  return rows.length > 0 ? table(["Run", "Split", "What", "Verdict", "Leading code"], rows) : "";
}

export function depthTables(all: Result[]): string {
  const players = PLAYERS.filter((player) => all.some((result) => result.player === player));
  return [caughtTable(all, players), otherFigures(all, players), timeTable(all), missesTable(all)]
    .filter(Boolean)
    .join("\n\n");
}
