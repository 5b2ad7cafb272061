import type { PageApi } from "./api";

const MAX_LENGTH = 200;

/** The value of a team's expression in the frame's global scope, as a plain value. Null if it throws here. */
export function evaluate(expression: string): ReturnType<PageApi["evaluate"]> {
  try {
    // biome-ignore lint/security/noGlobalEval: the game's own team wrote it, for the game's own page
    const value: unknown = window.eval(`(${expression}\n)`);
    const isPlain = typeof value === "boolean" || Number.isFinite(value);
    const text = (): string =>
      (typeof value === "object" ? JSON.stringify(value) : String(value)).slice(0, MAX_LENGTH);
    return { value: isPlain ? (value as boolean | number) : text(), isTruthy: Boolean(value) };
  } catch {
    return null;
  }
}
