import { isDeepStrictEqual } from "node:util";
import { oneLine } from "@/core/text/text";
import { Refusal } from "./refusal";

/** For each field that a form changes, the value that it showed. Null stands for none. */
export type Seen = Record<string, unknown>;

const NAMES: Record<string, string> = {
  projectId: "project",
  templateId: "template",
  target: "address",
  inputSchema: "genre, controls and expressions",
  budgetSeconds: "budget",
  covers: "games covered",
  hears: "kinds of incident",
  source: "model",
  own: "model's details",
  apiUrl: "API address",
};

/** As it would come back from a browser. */
const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

/**
 * Refuses a write that would replace a value which its author has not seen. A field that already has the
 * wanted value is no obstacle. `stored` holds only what the caller may read, and is read under the write's lock.
 */
export function refuseStale(stored: object, seen: Seen = {}, wanted: object = {}): void {
  const [now, wish] = [new Map(Object.entries(stored)), new Map(Object.entries(wanted))];
  const stale = Object.keys(seen).filter((field) => {
    const isStored = (value: unknown): boolean => isDeepStrictEqual(asJson(now.get(field)), asJson(value));
    return !isStored(seen[field]) && !(wish.get(field) !== undefined && isStored(wish.get(field)));
  });
  if (stale.length === 0) return;
  const changes = stale.map((field) => describe(field, now.get(field))).join(", ");
  const message = `Nothing was saved, because this was changed elsewhere while you were editing: ${changes}. What you entered is still here. Save again to replace the other change.`;
  throw Object.assign(new Refusal("CONFLICT", message), { isStale: true });
}

function describe(field: string, value: unknown): string {
  const name = Object.hasOwn(NAMES, field) ? NAMES[field] : field.replace(/_|(?=[A-Z])/g, " ").toLowerCase();
  const text = field.endsWith("Id") ? undefined : inWords(value);
  return text ? `${name} (now ${text})` : `${name}`;
}

function inWords(value: unknown): string | undefined {
  const items = [value ?? []].flat();
  if (items.some((item) => typeof item === "object")) return undefined;
  if (typeof value === "boolean") return value ? "on" : "off";
  return items.join("") === "" ? "empty" : `“${oneLine(items.join(", "), 120)}”`;
}
