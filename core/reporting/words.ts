import type { Coverage, EarlierFault, Method, Reached, StackFrame } from "../evidence/report";

/** "build (src/level.ts:112)". Editors and terminals open a place that is written so. */
export function frameWords({ file, line, function: name }: StackFrame): string {
  const place = line === null ? file : `${file}:${line}`;
  return name ? `${name} (${place})` : place;
}

export function stackLines(stack: StackFrame[] = []): string[] {
  return stack.map((frame) => `at ${frameWords(frame)}`);
}

export function numbered(steps: string[] = []): string[] {
  return steps.map((step, index) => `${index + 1}. ${step}`);
}

export function reachedWords(reached: Reached[] = []): string {
  return reached.map((part) => part.replace("-", " ")).join(", ");
}

/** A share is rounded down, so that 100% means all of it. */
export function coverageFacts({ gameSeconds, places, code }: Coverage): [name: string, value: string][] {
  return [
    ["Game time", `${Math.round(gameSeconds).toLocaleString("en")} s`],
    ["Places", places.toLocaleString("en")],
    ["Code that ran", code === null ? "Not measured" : `${Math.floor(code * 100 + 1e-9)}%`],
  ];
}

export const EARLIER_WORDS: Record<EarlierFault["status"], string> = {
  fixed: "fixed",
  "still-there": "still there",
  "not-reached": "not reached",
};

export const EARLIER_LEAD =
  "Their inputs were played again. One that was not reached may still be there: its inputs now lead elsewhere.";
export const REACHED_LEAD = "The verdict speaks for these parts of the game, and no others.";

/** They follow "Tested by". */
export const METHOD_WORDS: Record<Method, string> = {
  twin: "Playing with and without each input",
  statistical: "Comparing play with idle time",
  none: "Loading only",
};

/** For one of a finding's pictures, which are in the order of time. */
export function pictureWords(index: number, count: number): string {
  return count === 1 ? "What the game showed" : `What the game showed, ${index + 1} of ${count}`;
}
