export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `clickByText`, `Click by text` and `click-by-text` are all `click_by_text`. */
export function canonical(name: PropertyKey): string {
  return String(name)
    .normalize("NFKC")
    .trim()
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[ -]/g, "_")
    .toLowerCase();
}
