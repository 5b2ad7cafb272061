const MASK = "•••";
/** Shorter secrets are masked only where they stand alone. */
const MIN_INNER_LENGTH = 6;
/** The fields of reports, evidence and events that can hold a page's or a template's own words. */
const FREE_TEXT =
  /^(text|message|summary|details|lines|title|action|reasoning|description|label|fatalError|results|route|steps|changes|marks|ledTo|complaints|dialogs|errors|lostKeys)$/;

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

/** A copy of plain data, with the secrets taken out of its free text and its addresses' paths. */
export function maskData<Data>(data: Data, secrets: string[], field = ""): Data {
  if (secrets.length === 0 || data === null || data instanceof Uint8Array) return data;
  if (typeof data === "string") {
    const kept =
      field === "url"
        ? (/^\w+:\/\/[^/]*/.exec(data)?.[0].length ?? 0)
        : FREE_TEXT.test(field)
          ? 0
          : data.length;
    return (data.slice(0, kept) + maskText(data.slice(kept), secrets)) as Data;
  }
  // A template must stay whole, to be run again. Its secrets are variables by then.
  if (field === "source") return data;
  if (Array.isArray(data)) return data.map((item) => maskData(item, secrets, field)) as Data;
  if (typeof data !== "object") return data;
  return Object.fromEntries(
    Object.entries(data).map(([name, value]) => [name, maskData(value, secrets, name)]),
  ) as Data;
}
