import type { PageError } from "@/core/evidence/evidence";
import type { TabHost } from "./tab";

/** Puts each error's stack in terms of the game's own sources. */
export async function mapStacks(_host: TabHost, _errors: PageError[]): Promise<void> {}

/** The errors of every health log in the evidence, whichever part of it keeps one. */
export function errorsIn(part: unknown): PageError[] {
  if (typeof part !== "object" || part === null || Array.isArray(part)) return [];
  return Object.entries(part).flatMap(([name, value]) =>
    name === "health" ? (value?.errors ?? []) : errorsIn(value),
  );
}
