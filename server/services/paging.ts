import { type SQL, sql } from "drizzle-orm";
import type { AnyPgColumn } from "drizzle-orm/pg-core";
import { Refusal } from "./refusal";

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export interface PageRequest {
  limit: number;
  cursor?: string | null;
}

interface Dated {
  id: AnyPgColumn;
  createdAt: AnyPgColumn;
}

const POSITION = /^(\d{1,16})_([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/;

/** A row's place in a newest-first list. It keeps the microseconds, and holds good if the row is deleted. */
export function positionOf({ id, createdAt }: Dated): SQL<string> {
  return sql<string>`(extract(epoch from ${createdAt}) * 1000000)::bigint || '_' || ${id}`;
}

export function olderThan({ id, createdAt }: Dated, cursor: string | null | undefined): SQL | undefined {
  if (!cursor) return undefined;
  const [, microseconds, lastId] = POSITION.exec(cursor) ?? [];
  if (!lastId) throw new Refusal("BAD_REQUEST", "That cursor is not one that a page gave.");
  const time = sql`timestamptz 'epoch' + ${`${microseconds} microseconds`}::text::interval`;
  return sql`(${createdAt}, ${id}) < (${time}, ${lastId}::uuid)`;
}

/** `rows` were read with a limit one above the page's. */
export function pageOf<Item>(rows: { row: Item; position: string }[], limit: number): Page<Item> {
  const page = rows.slice(0, limit);
  const nextCursor = rows.length > limit ? (page.at(-1)?.position ?? null) : null;
  return { items: page.map(({ row }) => row), nextCursor };
}

/** A LIKE pattern in which `text` stands for itself. */
export function containing(text: string): string {
  return `%${text.replace(/[\\%_]/g, "\\$&")}%`;
}
