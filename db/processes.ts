import { randomUUID } from "node:crypto";
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";

/** Each process gives all of its connections one name, as their `application_name`. */
export function newProcessName(): string {
  return `playproof-${randomUUID()}`;
}

export const thisProcess = sql`current_setting('application_name')`;

/** A process is always connected, since it listens for events. The system closes that connection when it dies. */
export function hasGone(process: SQLWrapper): SQL {
  return sql`(${process} <> ${thisProcess}
    and not exists (select from pg_stat_activity where application_name = ${process}))`;
}
