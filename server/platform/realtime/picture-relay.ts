import { sql } from "drizzle-orm";
import type { Connection } from "@/db/client";

const CHANNEL = "playproof_pictures";
/** A notification holds less than 8000 bytes. */
const PART_LENGTH = 7000;
const OFFER_EVERY_MS = 2000;
const WANTED_FOR_MS = 5000;
const SEND_EVERY_MS = 400;
/** Of a run that has gone quiet, nothing is remembered for longer than this. */
const FORGET_MS = 60_000;

type Message = { runId: string } & (
  | { type: "offer" | "want" }
  | { type: "part"; data: string; last: boolean }
);

export interface Viewer {
  isWatching(runId: string): boolean;
  show(runId: string, jpeg: Uint8Array): void;
}

/**
 * Carries live pictures between processes, through the database. Most runs have no watcher, so a
 * worker only offers them, and sends them for a few seconds after another process says that it wants them.
 */
export async function openPictureRelay(
  connection: Connection,
  viewers: ReadonlySet<Viewer>,
): Promise<(runId: string, jpeg: Uint8Array) => void> {
  const playing = new Map<string, { offeredAt: number; wantedAt: number; sentAt: number }>();
  let parts: string[] = [];

  // One statement, so that the parts arrive together and in order. A lost picture is not worth an error.
  const send = (messages: Message[]): void => {
    const calls = messages.map((message) => sql`pg_notify(${CHANNEL}, ${JSON.stringify(message)})`);
    connection.db.execute(sql`select ${sql.join(calls, sql`, `)}`).catch(() => undefined);
  };

  await connection.listen(CHANNEL, (payload) => {
    const message: Message = JSON.parse(payload);
    const { runId } = message;
    const own = playing.get(runId);
    if (own) {
      if (message.type === "want") own.wantedAt = Date.now();
    } else if (message.type === "offer") {
      if ([...viewers].some((viewer) => viewer.isWatching(runId))) send([{ type: "want", runId }]);
    } else if (message.type === "part") {
      parts.push(message.data);
      if (!message.last) return;
      const jpeg = Buffer.from(parts.join(""), "base64");
      parts = [];
      for (const viewer of viewers) viewer.show(runId, jpeg);
    }
  });

  setInterval(() => {
    for (const [runId, { offeredAt }] of playing)
      if (Date.now() - offeredAt > FORGET_MS) playing.delete(runId);
  }, FORGET_MS).unref();

  return (runId, jpeg) => {
    const now = Date.now();
    const run = playing.get(runId) ?? { offeredAt: 0, wantedAt: 0, sentAt: 0 };
    playing.set(runId, run);
    if (now - run.offeredAt >= OFFER_EVERY_MS) {
      run.offeredAt = now;
      send([{ type: "offer", runId }]);
    }
    if (now - run.wantedAt > WANTED_FOR_MS || now - run.sentAt < SEND_EVERY_MS) return;
    run.sentAt = now;
    const text = Buffer.from(jpeg).toString("base64");
    const count = Math.ceil(text.length / PART_LENGTH);
    send(
      Array.from({ length: count }, (_, index) => ({
        type: "part",
        runId,
        // PostgreSQL drops a transaction's repeated notifications, and a plain picture has parts that repeat.
        index,
        data: text.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH),
        last: index === count - 1,
      })),
    );
  };
}
