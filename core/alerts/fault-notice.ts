import { type Revision, revisionWords } from "../builds/revision";
import { type Trace, traceWords } from "../builds/trace";
import type { Finding } from "../evidence/report";
import { frameWords, numbered } from "../reporting/words";
import { oneLine } from "../text/text";
import { MAX_LINE, MORE_MAY_JOIN, type Notice } from "./notice";

export type Fault = Pick<Finding, "stack" | "steps"> & { revision?: Revision | null; trace?: Trace | null };

const FRAMES_SHOWN = 3;
const STEPS_SHOWN = 8;

function linesOf({ stack = [], steps = [], revision, trace }: Fault): string[] {
  const more = steps.length > STEPS_SHOWN ? [`and ${steps.length - STEPS_SHOWN} more`] : [];
  return [
    revision ? `Build: ${revisionWords(revision)}` : false,
    trace?.lastGood ? traceWords(trace) : false,
    stack.length > 0 && `Thrown at: ${stack.slice(0, FRAMES_SHOWN).map(frameWords).join(", from ")}`,
    steps.length > 0 && `To see it: ${[...numbered(steps.slice(0, STEPS_SHOWN)), ...more].join("; ")}`,
  ].filter((line) => typeof line === "string");
}

/** A program is given each failing game's build, stack and steps. People read those of the first that has any. */
export function withFaults(notice: Notice, faultsByRun: Map<string, Fault>): Notice {
  const games = notice.games.map((game) => {
    const { stack, steps, revision } = (!game.outcome && game.runId && faultsByRun.get(game.runId)) || {};
    return {
      ...game,
      ...(stack?.length && { stack }),
      ...(steps?.length && { steps }),
      ...(revision && { revision }),
    };
  });
  const first = games.find(({ stack, steps, revision }) => stack || steps || revision);
  if (!first) return notice;
  const whose = games.some(({ id }) => id !== first.id) ? [`In ${first.name}:`] : [];
  const added = [...whose, ...linesOf({ ...faultsByRun.get(first.runId ?? ""), ...first })].map((line) =>
    oneLine(line, MAX_LINE),
  );
  const { lines } = notice;
  const place = lines.at(-1) === MORE_MAY_JOIN ? lines.length - 1 : lines.length;
  return { ...notice, games, lines: lines.toSpliced(place, 0, ...added) };
}
