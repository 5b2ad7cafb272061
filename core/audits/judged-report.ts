import { footprintOf } from "../changes/footprint";
import type { Evidence } from "../evidence/evidence";
import type { Report } from "../evidence/report";
import { withFreshConclusions } from "../map/conclusions";
import { portalResult } from "../portals/rules";
import { compareWithBaseline } from "./comparison";
import { judge } from "./judge";
import { reachedIn } from "./reached";
import { metricsOf, scoresOf } from "./scores";
import { earlierFaults } from "./tour";

type Judged = Pick<
  Report,
  | "verdict"
  | "confidence"
  | "summary"
  | "findings"
  | "scores"
  | "reached"
  | "kind"
  | "footprint"
  | "metrics"
  | "comparison"
  | "portal"
  | "coverage"
  | "map"
  | "earlierFaults"
>;

/** The parts of a report that are conclusions, and not the run's account of itself. */
export function judgedParts(saved: Evidence): Judged {
  const evidence = withFreshConclusions(saved);
  const judgement = judge(evidence);
  const portal = evidence.short ? undefined : portalResult(evidence);
  const { tour } = evidence;
  return {
    ...judgement,
    reached: reachedIn(evidence),
    kind: evidence.short ? "short" : "full",
    ...(!evidence.short && evidence.load?.files && { footprint: footprintOf(evidence) }),
    scores: evidence.short?.scores ?? scoresOf(evidence, judgement.verdict, judgement.findings),
    metrics: metricsOf(evidence),
    comparison: evidence.baseline && compareWithBaseline(evidence, evidence.baseline),
    ...(portal && { portal }),
    ...(tour && { coverage: tour.coverage, map: tour.map, earlierFaults: earlierFaults(evidence) }),
  };
}
