import { EventEmitter } from "node:events";
import { sql } from "drizzle-orm";
import type { Connection } from "@/db/client";

const CHANNEL = "playproof_messages";
/** A notification holds less than 8000 bytes. */
const PART_LENGTH = 7000;

/** Carries ASCII text of any length to whichever process listens for its topic. Nothing is stored. */
export interface MessageRelay {
  send(topic: string, text: string): Promise<void>;
  listen(topic: string, hear: (text: string) => void): () => void;
}

export async function openMessageRelay(connection: Connection): Promise<MessageRelay> {
  const local = new EventEmitter();
  let heard = "";
  await connection.listen(CHANNEL, (payload) => {
    const { topic, index, count, data } = JSON.parse(payload);
    heard = index === 0 ? data : heard + data;
    if (index === count - 1) local.emit(topic, heard);
  });
  return {
    async send(topic, text) {
      const count = Math.ceil(text.length / PART_LENGTH);
      // One statement, so that the parts arrive together and in order. Without its index, one that repeats is dropped.
      const calls = Array.from({ length: count }, (_, index) => {
        const data = text.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH);
        return sql`pg_notify(${CHANNEL}, ${JSON.stringify({ topic, index, count, data })})`;
      });
      await connection.db.execute(sql`select ${sql.join(calls, sql`, `)}`);
    },
    listen(topic, hear) {
      local.on(topic, hear);
      return () => local.off(topic, hear);
    },
  };
}
