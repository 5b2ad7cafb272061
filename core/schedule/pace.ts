export interface Pace {
  /** How long one planned check keeps a browser, with the conditions and confirmations that follow it. */
  checkMs: number;
  /** How many play at once: as this process is set, or more if more were seen to. */
  browsers: number;
  /** How many checks this was measured on. */
  checks: number;
}

export interface RunSpan {
  start: number;
  end: number;
  /** It is a game's own check, and not one that follows from another. */
  isPlanned: boolean;
}

export function paceOf(spans: RunSpan[], browsers: number): Pace | null {
  const checks = spans.filter(({ isPlanned }) => isPlanned).length;
  if (checks === 0) return null;
  const playingAt = (time: number): number =>
    spans.filter(({ start, end }) => start <= time && time < end).length;
  return {
    checkMs: spans.reduce((sum, { start, end }) => sum + end - start, 0) / checks,
    browsers: Math.max(browsers, ...spans.map(({ start }) => playingAt(start))),
    checks,
  };
}

export function roundMs({ checkMs, browsers }: Pace, checks: number): number {
  return Math.ceil(checks / browsers) * checkMs;
}
