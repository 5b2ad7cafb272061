import { EventEmitter } from "node:events";
import { sql } from "drizzle-orm";
import type { ProgressEvent } from "@/core/progress";
import type { Connection, Transaction } from "@/db/client";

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
  /** Live pictures are too large and too many for the database: they reach this process only. */
  showPicture(runId: string, jpeg: Uint8Array): void;
  onPicture(listener: (runId: string, jpeg: Uint8Array) => void): () => void;
}

export async function openRunBus(connection: Connection): Promise<RunBus> {
  const local = new EventEmitter<{
    signal: [RunSignal];
    access: [string];
    picture: [string, Uint8Array];
  }>().setMaxListeners(0);
  await connection.listen(CHANNEL, (payload) => {
    const signal: RunSignal | AccessSignal = JSON.parse(payload);
    if (signal.type === "access-changed") local.emit("access", signal.userId);
    else local.emit("signal", signal);
  });
  return {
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
    showPicture: (runId, jpeg) => local.emit("picture", runId, jpeg),
    onPicture(listener) {
      local.on("picture", listener);
      return () => local.off("picture", listener);
    },
  };
}
