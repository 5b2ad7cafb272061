import { table } from "@/bench/figures";
import { VERDICTS } from "@/core/evidence/report";
import { violationsOf } from "./invariants";
import type { Outcome } from "./trial";

type Figures = Record<string, number>;

function tally(names: string[]): Figures {
  const counts: Figures = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

function runFigures({ runs, games, accepted, incidents, starts, drains }: Outcome): Figures {
  const played = games.filter(({ isPlayed }) => isPlayed).map(({ url }) => url);
  return {
    "Accepted by the API": accepted.length,
    "With confirming and scheduled runs": runs.length,
    "Real plays of the samples": runs.filter(({ target }) => played.includes(target)).length,
    "Started more than once": runs.filter(({ attempt }) => attempt > 1).length,
    ...Object.fromEntries(
      VERDICTS.map((name) => [`\`${name}\``, runs.filter(({ verdict }) => verdict === name).length]),
    ),
    Incidents: incidents.length,
    "Process starts": starts,
    SIGTERMs: drains.length,
  };
}

function reasons({ runs }: Outcome): Figures {
  const unclear = runs.filter(({ verdict }) => verdict === "inconclusive");
  // Paths and ids would make each reason a row of its own.
  return tally(
    unclear.map(({ summary }) => (summary ?? "").replace(/, (write|open|mkdir).*|\n.*/s, "").slice(0, 160)),
  );
}

export function tablesOf(outcomes: Map<string, Outcome>): string {
  const compare = (heading: string, figuresOf: (outcome: Outcome) => Figures): string => {
    const columns = [...outcomes.values()].map(figuresOf);
    const names = [...new Set(columns.flatMap(Object.keys))];
    const rows = names.map((name) => [name, ...columns.map((column) => column[name] ?? 0)]);
    return table([heading, ...outcomes.keys()], rows);
  };
  return [
    compare("Fault", ({ faults }) => Object.fromEntries([...faults].sort())),
    compare("Runs", runFigures),
    compare("Why inconclusive", reasons),
    compare("Violation", violationsOf),
  ].join("\n\n");
}
