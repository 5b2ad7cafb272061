import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";
import type { ConstructorOptions } from "pg-boss";

/** What a raw query gives: a list of rows from `postgres`, or an object that holds one from PGlite. */
interface EitherResult extends PgQueryResultHKT {
  type: unknown[] | { rows: unknown[] };
}

export type Db = PgDatabase<EitherResult>;
export type Transaction = Parameters<Parameters<Db["transaction"]>[0]>[0];

/** An open, migrated database. Nothing above this knows which kind it is. */
export interface Connection {
  db: Db;
  /** How the queue reaches the same database. */
  queueOptions: ConstructorOptions;
  listen(channel: string, onPayload: (payload: string) => void): Promise<void>;
  close(): Promise<void>;
}
