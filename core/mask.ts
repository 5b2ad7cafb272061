const MASK = "•••";
/** Shorter secrets are masked only where they stand alone. */
const MIN_INNER_LENGTH = 6;
/** The fields of reports, evidence and events that can hold a page's or a template's own words. */
const FREE_TEXT = new Set(
  `action changes complaints deadStart decision description detail details dialogs errors fatalError fix input
  label ledTo lines lingering lostKeys marks message outcome ownFailure pattern reason reasoning ref results
  route steps summary text title via`.split(/\s+/),
);
const ADDRESSES = new Set(["url", "embeds"]);

export function maskText(text: string, secrets: string[]): string {
  return secrets
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret),
      new URLSearchParams({ "": secret }).toString().slice(1),
    ])
    .sort((a, b) => b.length - a.length)
    .reduce((masked, secret) => {
      const literal = secret.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
      const pattern =
        secret.length < MIN_INNER_LENGTH ? `(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])` : literal;
      return masked.replace(new RegExp(pattern, "giu"), MASK);
    }, text);
}

function maskField(field: string, text: string, secrets: string[]): string {
  if (FREE_TEXT.has(field)) return maskText(text, secrets);
  if (!ADDRESSES.has(field)) return text;
  const origin = /^\w+:\/\/[^/]*/.exec(text)?.[0] ?? "";
  return origin + maskText(text.slice(origin.length), secrets);
}

/** A copy of plain data, with the secrets taken out of its free text and its addresses' paths. */
export function maskData<Data>(data: Data, secrets: string[], field = ""): Data {
  if (secrets.length === 0 || data === null || data instanceof Uint8Array) return data;
  if (typeof data === "string") return maskField(field, data, secrets) as Data;
  // A template must stay whole, to be run again. Its secrets are variables by then.
  if (field === "source") return data;
  if (Array.isArray(data)) return data.map((item) => maskData(item, secrets, field)) as Data;
  if (typeof data !== "object") return data;
  return Object.fromEntries(
    Object.entries(data).map(([name, value]) => [name, maskData(value, secrets, name)]),
  ) as Data;
}
