/** Few enough rows that one statement stays under PostgreSQL's limit on parameters. */
const BATCH = 500;

export function inBatches<Row>(rows: Row[]): Row[][] {
  return Array.from({ length: Math.ceil(rows.length / BATCH) }, (_, index) =>
    rows.slice(index * BATCH, (index + 1) * BATCH),
  );
}
