import { mkdir } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { and, eq, inArray, ne, sql } from "drizzle-orm";
import pLimit from "p-limit";
import { browserOf, type Variant } from "@/core/checks/variants";
import type { Transaction } from "@/db/client";
import { workspaces } from "@/db/schema/accounts";
import { ACTIVE_STATUSES, replays, runs } from "@/db/schema/runs";
import { enterWorkspace } from "@/db/with-workspace";
import type { Config } from "../config";
import { openDatabase } from "../database/open-database";
import { createLog } from "../log";
import { openPlayQueue, type PlayQueue } from "../queue/play-queue";
import { replaceSecrets } from "../secrets";
import type { EvidenceStore } from "../storage/evidence-store";
import { openStore } from "../storage/open-store";
import { findKey, type KeyChoice } from "./find-key";
import { type Manifest, PART_BYTES } from "./format";
import { loadRows } from "./load-rows";
import { type Backup, openBackup } from "./open-backup";
import { unpackFiles } from "./packed-files";

type Undo = (() => Promise<void>)[];

/** Restores into an empty installation. One transaction holds it all, so after any failure it is still empty. */
export async function restoreBackup(config: Config, file: string, choice: KeyChoice = {}): Promise<Manifest> {
  const backup = await openBackup(file);
  try {
    const key = await findKey(config, backup.manifest, choice);
    await mkdir(config.dataDir, { recursive: true, mode: 0o700 });
    const store = await openStore(config);
    const connection = await openDatabase(config);
    const undo: Undo = [];
    let queue: PlayQueue | undefined;
    try {
      const opened = await openPlayQueue(connection, createLog(config.logLevel));
      queue = opened;
      await connection.db.transaction(async (tx) => {
        await loadRows(tx, backup);
        await loadFiles(store, backup, undo);
        await queueAgain(tx, opened);
        if (key) undo.push(await replaceSecrets(config.dataDir, { session: key }));
      });
      return backup.manifest;
    } catch (error) {
      await Promise.allSettled(undo.map((step) => step()));
      throw error;
    } finally {
      await Promise.resolve(queue?.close()).finally(() => connection.close());
    }
  } finally {
    backup.close();
  }
}

async function loadFiles(store: EvidenceStore, backup: Backup, undo: Undo): Promise<void> {
  const folders = new Set<string>();
  let count = 0;
  for (const part of backup.parts("evidence")) {
    const small: [key: string, bytes: Buffer][] = [];
    for await (const { key, ...file } of unpackFiles(part)) {
      const [folder = key] = key.split("/");
      // When only the database is being moved, the files are already there, and are not ours to remove.
      if (!folders.has(folder) && (await isEmpty(store.list(folder))))
        undo.push(() => store.removeFolder(folder));
      folders.add(folder);
      count += 1;
      if (file.size < PART_BYTES) small.push([key, await buffer(file.content)]);
      else await store.write(key, file);
    }
    const limit = pLimit(8);
    // All must have ended before any is undone.
    const writes = await Promise.allSettled(
      small.map(([key, bytes]) => limit(() => store.write(key, bytes))),
    );
    for (const write of writes) if (write.status === "rejected") throw write.reason;
  }
  if (count !== (backup.manifest.files ?? 0)) throw new Error("The backup is damaged: evidence is missing.");
}

async function isEmpty(keys: AsyncIterable<string>): Promise<boolean> {
  for await (const _key of keys) return false;
  return true;
}

const CONDITION_OF_REPLAY = sql<Variant | null>`(select condition from runs where runs.id = replays.run_id)`;

/** The queue is not backed up, so whatever had not ended gets a new job, and starts over. */
async function queueAgain(tx: Transaction, queue: PlayQueue): Promise<void> {
  for (const { id: workspaceId } of await tx.select({ id: workspaces.id }).from(workspaces)) {
    await enterWorkspace(tx, workspaceId);
    for (const [kind, table, lane, which] of [
      ["run", runs, "routine", ne(runs.depth, "deep")],
      ["run", runs, "deep-routine", eq(runs.depth, "deep")],
      ["replay", replays, "routine", undefined],
    ] as const) {
      const active = await tx
        .select({ id: table.id, condition: table === runs ? runs.condition : CONDITION_OF_REPLAY })
        .from(table)
        .where(and(inArray(table.status, ACTIVE_STATUSES), which))
        .orderBy(table.createdAt);
      await queue.add(
        tx,
        active.map(({ id, condition }) => ({ kind, workspaceId, id, browser: browserOf(condition) })),
        lane,
      );
    }
  }
}
