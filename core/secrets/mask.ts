import { plain } from "../screen/vocabulary";
import { secretFinder } from "./find-secrets";
import { OWN_FIELDS, WRITTEN_PARTS } from "./own-fields";

export const MASK = "•••";
const ADDRESSES = new Set(["url", "embeds", "awaited", "spared", "exits", "links"]);

const finders = new WeakMap<string[], ReturnType<typeof secretFinder>>();

/** The list is read once, so it must not change. */
export function maskText(text: string, secrets: string[]): string {
  if (secrets.length === 0) return text;
  const find = finders.get(secrets) ?? secretFinder(secrets);
  finders.set(secrets, find);
  let [masked, from] = ["", 0];
  for (const [start, end] of find(text).sort(([a], [b]) => a - b)) {
    if (start > from || !masked) masked += text.slice(from, start) + MASK;
    from = Math.max(from, end);
  }
  return masked + text.slice(from);
}

function maskField(field: string, text: string, secrets: string[]): string {
  // A cue is known by its words in lower case, with no punctuation.
  const isCueId = field === "ref" || field === "lingering";
  if (isCueId && secrets.some((secret) => plain(secret) && text.includes(plain(secret)))) return MASK;
  if (OWN_FIELDS.has(field)) return text;
  if (!ADDRESSES.has(field)) return maskText(text, secrets);
  const origin = /^\w+:\/\/[^/]*/.exec(text)?.[0] ?? "";
  return origin + maskText(text.slice(origin.length), secrets);
}

/** A copy of plain data with each text changed, given the name of its field. */
export function mapTexts<Data>(
  data: Data,
  change: (text: string, field: string) => string,
  field = "",
): Data {
  if (typeof data === "string") return change(data, field) as Data;
  if (typeof data !== "object" || data === null || data instanceof Uint8Array) return data;
  if (WRITTEN_PARTS.some((part) => part === field)) return data;
  if (Array.isArray(data)) return data.map((item) => mapTexts(item, change, field)) as Data;
  return Object.fromEntries(
    Object.entries(data).map(([name, value]) => [name, mapTexts(value, change, name)]),
  ) as Data;
}

/** A copy of plain data, with the secrets taken out of its free text and its addresses' paths. */
export function maskData<Data>(data: Data, secrets: string[]): Data {
  return secrets.length === 0 ? data : mapTexts(data, (text, field) => maskField(field, text, secrets));
}
