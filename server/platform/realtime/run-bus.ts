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

export interface RunBus {
  /** Reaches every process on the database when `tx` commits, and none if it does not. */
  signal(tx: Transaction, signal: RunSignal): Promise<void>;
  onSignal(listener: (signal: RunSignal) => void): () => void;
  /** Live pictures are too large and too many for the database: they reach this process only. */
  showPicture(runId: string, jpeg: Uint8Array): void;
  onPicture(listener: (runId: string, jpeg: Uint8Array) => void): () => void;
}

export async function openRunBus(connection: Connection): Promise<RunBus> {
  const local = new EventEmitter<{ signal: [RunSignal]; picture: [string, Uint8Array] }>().setMaxListeners(0);
  await connection.listen(CHANNEL, (payload) => local.emit("signal", JSON.parse(payload)));
  return {
    async signal(tx, signal) {
      await tx.execute(sql`select pg_notify(${CHANNEL}, ${JSON.stringify(signal)})`);
    },
    onSignal(listener) {
      local.on("signal", listener);
      return () => local.off("signal", listener);
    },
    showPicture: (runId, jpeg) => local.emit("picture", runId, jpeg),
    onPicture(listener) {
      local.on("picture", listener);
      return () => local.off("picture", listener);
    },
  };
}
