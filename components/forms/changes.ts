export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const fieldsOf = (...records: object[]): string[] => [...new Set(records.flatMap(Object.keys))];

export function changedFields<Values extends object>(before: Values, after: Values): (keyof Values)[] {
  return (fieldsOf(before, after) as (keyof Values)[]).filter((name) => !isSame(before[name], after[name]));
}

export function pick<Values extends object>(values: Values, names: (keyof Values)[]): Partial<Values> {
  return Object.fromEntries(names.map((name) => [name, values[name]])) as Partial<Values>;
}

/** What the server compares with the stored values. JSON would drop a field that has none. */
export function seenIn<Values extends object>(
  values: Values,
  names: (keyof Values)[],
): Record<string, unknown> {
  return Object.fromEntries(names.map((name) => [name, values[name] ?? null]));
}

/** `latest`, with whatever was changed from `before` to `typed`. */
export function rebased<Value>(before: Value, typed: Value, latest: Value): Value {
  if (!(isRecord(before) && isRecord(typed) && isRecord(latest)))
    return isSame(before, typed) ? latest : typed;
  return Object.fromEntries(
    fieldsOf(latest, typed).map((name) => [name, rebased(before[name], typed[name], latest[name])]),
  ) as Value;
}
