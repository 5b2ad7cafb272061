/** JSON with every name in order, which a database may not keep. */
export function sortedJson(data: unknown): string {
  return JSON.stringify(data, (_, value: unknown) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

/** Whether two pieces of plain data are equal, in whatever order their names stand. */
export function isSameData(a: unknown, b: unknown): boolean {
  return sortedJson(a) === sortedJson(b);
}
