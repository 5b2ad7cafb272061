import { EventEmitter } from "node:events";
import { sql } from "drizzle-orm";
import type { ProgressEvent } from "@/core/evidence/progress";
import type { Connection, Transaction } from "@/db/client";
import { type MessageRelay, openMessageRelay } from "./message-relay";
import { relayPictures, type Viewer } from "./picture-relay";

const CHANNEL = "playproof_runs";

/** News of a run that has been committed. PostgreSQL limits each to 8000 bytes. */
type RunSignal = { runId: string } & (
  | { type: "progress"; event: ProgressEvent }
  | { type: "changed" }
  | { type: "cancelled" }
);

/** A user's sessions or memberships changed, so what they hold open must be authorised again. */
interface AccessSignal {
  type: "access-changed";
  userId: string;
}

export interface RunBus {
  /** Reaches every process on the database when `tx` commits, and none if it does not. */
  signal(tx: Transaction, signal: RunSignal | AccessSignal): Promise<void>;
  onSignal(listener: (signal: RunSignal) => void): () => void;
  onAccessChange(listener: (userId: string) => void): () => void;
  /** Live pictures are never stored, and may be dropped. */
  showPicture(runId: string, jpeg: Uint8Array): void;
  /** Another process sends its pictures only while `isWatching` says that someone here wants them. */
  onPicture(show: Viewer["show"], isWatching?: Viewer["isWatching"]): () => void;
  messages: MessageRelay;
}

/** `isShared`: other processes may be on the same database. */
export async function openRunBus(connection: Connection, isShared: boolean): Promise<RunBus> {
  const local = new EventEmitter<{
    signal: [RunSignal];
    access: [string];
  }>().setMaxListeners(0);
  await connection.listen(CHANNEL, (payload) => {
    const signal: RunSignal | AccessSignal = JSON.parse(payload);
    if (signal.type === "access-changed") local.emit("access", signal.userId);
    else local.emit("signal", signal);
  });
  const viewers = new Set<Viewer>();
  const messages = await openMessageRelay(connection);
  const relay = isShared ? relayPictures(messages, viewers) : null;
  return {
    messages,
    async signal(tx, signal) {
      await tx.execute(sql`select pg_notify(${CHANNEL}, ${JSON.stringify(signal)})`);
    },
    onSignal(listener) {
      local.on("signal", listener);
      return () => local.off("signal", listener);
    },
    onAccessChange(listener) {
      local.on("access", listener);
      return () => local.off("access", listener);
    },
    showPicture(runId, jpeg) {
      for (const viewer of viewers) viewer.show(runId, jpeg);
      relay?.(runId, jpeg);
    },
    onPicture(show, isWatching = () => true) {
      const viewer = { show, isWatching };
      viewers.add(viewer);
      return () => viewers.delete(viewer);
    },
  };
}
