// With the `u` flag, the surrogate range matches only halves that have no partner.
const UNSTORABLE = /[\0\ud800-\udfff]/gu;

/** A copy of plain data without the characters PostgreSQL refuses, which any game can print. */
export function storable<T>(value: T): T {
  return JSON.parse(JSON.stringify(value), (_key, item: unknown) =>
    typeof item === "string" ? item.replace(UNSTORABLE, "\ufffd") : item,
  );
}
