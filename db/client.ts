import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";
import type { ConstructorOptions } from "pg-boss";

export type Db = PgDatabase<PgQueryResultHKT>;
export type Transaction = Parameters<Parameters<Db["transaction"]>[0]>[0];

/** An open, migrated database. Nothing above this knows which kind it is. */
export interface Connection {
	db: Db;
	/** How the queue reaches the same database. */
	queueOptions: ConstructorOptions;
	listen(channel: string, onPayload: (payload: string) => void): Promise<void>;
	close(): Promise<void>;
}
