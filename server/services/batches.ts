/** Few enough rows that one statement stays under PostgreSQL's limit on parameters. */
const BATCH = 500;

export function inBatches<Row>(rows: Row[], size = BATCH): Row[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, index) =>
    rows.slice(index * size, (index + 1) * size),
  );
}
