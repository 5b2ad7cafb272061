import { type Count, median, table } from "@/bench/figures";
import { VERDICTS } from "@/core/evidence/report";
import { BASELINES, type BaselineResults } from "./baselines";
import { caseKey, type Dropped, isTrial, type Result, type Trial } from "./results";
import { countOf, firstTrials, hasRightCode, isRight, passes, targetFigures } from "./targets";

const baselineNames = Object.keys(BASELINES) as (keyof BaselineResults)[];
const distinct = (values: string[]): string[] => [...new Set(values)].sort();
const fraction = ({ hits, total }: Count): string => (total === 0 ? "-" : `${hits}/${total}`);
const faultOf = (trial: Trial): string =>
  trial.case === "intact" && trial.broken ? "broken as found" : trial.case;

/** Everything that the benchmark prints, as Markdown. */
export function accuracyTables(results: Result[]): string {
  const trials = results.filter(isTrial);
  const checked = new Set(trials.map(caseKey));
  const dropped = results.filter((result): result is Dropped => !checked.has(caseKey(result)));
  const splits = distinct(trials.map(({ split }) => split));
  const parts = splits.map((split) =>
    part(
      `The ${split} games`,
      trials.filter((trial) => trial.split === split),
    ),
  );
  return [...(splits.length > 1 ? [part("All games", trials)] : []), ...parts, droppedPart(dropped)].join(
    "\n\n",
  );
}

function part(title: string, trials: Trial[]): string {
  const first = firstTrials(trials);
  const games = distinct(first.map(({ game }) => game)).length;
  const busy = trials.filter((trial) => trial.busy).length;
  const typical = (median(first.map(({ durationMs }) => durationMs)) / 1000).toFixed(1);
  return [
    `## ${title}`,
    `${first.length} cases of ${games} games; ${trials.length} checks, ${busy} of them with --busy; median check ${typical} s.`,
    targetsTable(trials),
    confusionTable(first),
    breakdown("Case", first, faultOf),
    breakdown("Engine", first, ({ engine }) => engine),
  ].join("\n\n");
}

function targetsTable(trials: Trial[]): string {
  return table(
    ["Figure", "Result", "Count", "Target", "Met"],
    targetFigures(trials).map((figure) => [
      figure.name,
      figure.total === 0 ? "not measured" : `${((100 * figure.hits) / figure.total).toFixed(1)}%`,
      fraction(figure),
      figure.target,
      figure.met === null ? "-" : figure.met ? "yes" : "NO",
    ]),
  );
}

function confusionTable(trials: Trial[]): string {
  const rows = [false, true].map((broken) => {
    const group = trials.filter((trial) => trial.broken === broken);
    const baselines = baselineNames.map((name) => {
      const { hits, total } = countOf(group, (trial) => trial.baselines[name]);
      return `${hits} pass, ${total - hits} fail`;
    });
    const verdicts = VERDICTS.map((verdict) => group.filter((trial) => trial.verdict === verdict).length);
    return [broken ? "Broken" : "Healthy", ...verdicts, ...baselines];
  });
  return table(["Truth", ...VERDICTS, ...Object.values(BASELINES)], rows);
}

/** Each column counts right answers. */
function breakdown(heading: string, trials: Trial[], groupOf: (trial: Trial) => string): string {
  const rows = distinct(trials.map(groupOf)).map((name) => {
    const group = trials.filter((trial) => groupOf(trial) === name);
    const broken = group.filter((trial) => trial.broken);
    const counts = [
      countOf(
        group.filter((trial) => !trial.broken),
        passes,
      ),
      countOf(broken, isRight),
      countOf(broken, hasRightCode),
      ...baselineNames.map((baseline) =>
        countOf(group, (trial) => trial.baselines[baseline] !== trial.broken),
      ),
    ];
    return [name, ...counts.map(fraction)];
  });
  const baselines = Object.values(BASELINES).map((name) => `${name} right`);
  return table([heading, "Healthy passed", "Broken caught", "Right code", ...baselines], rows);
}

function droppedPart(dropped: Dropped[]): string {
  const reasonOf = (result: Dropped): string => `${result.case}: ${result.dropped}`;
  const rows = distinct(dropped.map(reasonOf)).map((reason) => [
    reason,
    distinct(dropped.filter((result) => reasonOf(result) === reason).map(caseKey)).length,
  ]);
  return `## Dropped cases\n\n${rows.length > 0 ? table(["Reason", "Cases"], rows) : "None."}`;
}

/** The checks to look into. Holdout games are left out, so that nobody tunes on them by accident. */
export function missesTable(results: Result[]): string {
  const misses = results
    .filter(isTrial)
    .filter((trial) => trial.split === "tune" && (trial.broken ? !hasRightCode(trial) : !passes(trial)));
  const rows = misses.map((trial) => [
    caseKey(trial),
    trial.broken ? trial.expectedCodes.join(" or ") : "healthy",
    `${trial.verdict} (${trial.confidence})`,
    trial.codes[0] ?? "-",
  ]);
  const body = rows.length > 0 ? table(["Case", "Expected", "Verdict", "First code"], rows) : "None.";
  return `## Misses among the tune games\n\n${body}`;
}
