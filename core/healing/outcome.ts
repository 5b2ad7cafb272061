import type { SnapshotNode } from "../engine/snapshot";

const MAX_SHAPES = 30;
/** Text drawn on a canvas has no shape but its row. */
const ROW_HEIGHT = 48;

/** Where a step led, as the shapes that it brought up, took away and left standing. */
export interface StepOutcome {
  ledTo: string[];
  /** These two are absent from older runs. */
  tookAway?: string[];
  kept?: string[];
}

/** What a screen is built of, in any language. */
function shapesIn(nodes: SnapshotNode[]): Set<string> {
  const shapeOf = ({ aria_role: role, tag, attributes, bbox, path }: SnapshotNode): string =>
    role === "canvas"
      ? `row ${Math.round(bbox.y / ROW_HEIGHT)}`
      : `${tag} ${path.length} ${attributes.id ?? attributes.class?.split(" ")[0] ?? ""}`.replace(
          /\d{2,}/g,
          "",
        );
  return new Set(nodes.filter(({ visible, covered }) => visible && !covered).map(shapeOf));
}

export function outcomeOf(before: SnapshotNode[], after: SnapshotNode[]): StepOutcome {
  const [was, is] = [shapesIn(before), shapesIn(after)];
  return {
    ledTo: [...is].filter((shape) => !was.has(shape)).slice(0, MAX_SHAPES),
    tookAway: [...was].filter((shape) => !is.has(shape)).slice(0, MAX_SHAPES),
    kept: [...was].filter((shape) => is.has(shape)).slice(0, MAX_SHAPES),
  };
}

/** The part of an outcome that is still so. The rest was a moment of an animation, which another run may miss. */
export function lastingPart({ ledTo, tookAway, kept }: StepOutcome, later: SnapshotNode[]): StepOutcome {
  const is = shapesIn(later);
  return {
    ledTo: ledTo.filter((shape) => is.has(shape)),
    tookAway: tookAway?.filter((shape) => !is.has(shape)),
    kept: kept?.filter((shape) => is.has(shape)),
  };
}

/**
 * Whether a step has now done to the screen what it did before: at least half of each of the three.
 * `unknown` if it left the screen standing both times, as a dead button would too.
 */
export function compareOutcome(
  { ledTo, tookAway = [], kept = [] }: StepOutcome,
  before: SnapshotNode[],
  after: SnapshotNode[],
): "same" | "other" | "unknown" {
  const [was, is] = [shapesIn(before), shapesIn(after)];
  // What was already so before the step says nothing about it.
  const came = ledTo.filter((shape) => !was.has(shape)).map((shape) => is.has(shape));
  const went = tookAway.filter((shape) => was.has(shape)).map((shape) => !is.has(shape));
  const stayed = kept.filter((shape) => was.has(shape)).map((shape) => is.has(shape));
  const holds = (signs: boolean[]): boolean => signs.filter(Boolean).length >= signs.length / 2;
  if (![came, went, stayed].every(holds)) return "other";
  return came.length + went.length > 0 ? "same" : "unknown";
}
