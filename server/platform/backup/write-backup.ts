import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { sql } from "drizzle-orm";
import type { Db, Transaction } from "@/db/client";
import { workspaces } from "@/db/schema/accounts";
import { columnList, jsonLines, listTables, type Table, workspaceColumn } from "@/db/tables";
import { ownPathIn } from "../scratch-folder";
import type { EvidenceStore } from "../storage/evidence-store";
import { syncFolder } from "../sync-to-disk";
import { createVault } from "../vault";
import { writeZip } from "../write-zip";
import { FORMAT, MANIFEST, type Manifest, PART_BYTES } from "./format";
import { currentLevel } from "./migrations";
import { packFile } from "./packed-files";

interface Source {
  db: Db;
  /** It is not written: the backup only gets a way to recognise it. */
  secret: string;
  /** Without one, evidence is left out. */
  store?: EvidenceStore;
}

interface Part {
  content: Uint8Array | AsyncIterable<Uint8Array>;
  /** Of the one file that it holds. It tells the zip what is compressed already. */
  extension?: string;
}
type AddPart = (folder: string, part: Part) => Promise<void>;

/** Writes an installation to one file, which appears only once it is whole. */
export async function writeBackup(source: Source, file: string): Promise<Manifest> {
  const { db, secret, store } = source;
  const createdAt = new Date().toISOString();
  const keyCheck = createVault(secret).seal("backup");
  const manifest: Manifest = {
    format: FORMAT,
    createdAt,
    level: 0,
    keyCheck,
    rows: {},
    files: null,
    parts: 0,
  };
  const zip = writeZip(async (add) => {
    const addPart: AddPart = (folder, { content, extension = "" }) =>
      add(`${folder}/${++manifest.parts}${extension}`, content);
    const workspaceIds = await db.transaction(
      async (tx) => {
        manifest.level = await currentLevel(tx);
        const ids = (await tx.select({ id: workspaces.id }).from(workspaces)).map(({ id }) => id);
        for (const table of await listTables(tx)) {
          manifest.rows[table.name] = await inParts(rowsOf(tx, table, ids), `rows/${table.name}`, addPart);
        }
        return ids;
      },
      { isolationLevel: "repeatable read", accessMode: "read only" },
    );
    // After the rows, so that every run which had ended by then has its files.
    if (store) manifest.files = await inParts(filesOf(store, workspaceIds), "evidence", addPart);
    await add(MANIFEST, Buffer.from(JSON.stringify(manifest, null, 2)));
  });
  const draft = await ownPathIn(dirname(file), "unfinished-playproof-backup-");
  try {
    await pipeline(zip, createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true }));
    await rename(draft, file);
    await syncFolder(dirname(file));
    return manifest;
  } finally {
    await rm(draft, { force: true });
  }
}

/** Row security shows an unprivileged owner one workspace at a time, and a superuser all of them at once. */
async function* rowsOf(tx: Transaction, table: Table, workspaceIds: string[]): AsyncIterable<Buffer> {
  const all = sql`select ${columnList(table.columns)} from ${sql.identifier(table.name)}`;
  const column = workspaceColumn(table);
  if (table.forced && !column)
    throw new Error(`The table ${table.name} hides its rows, and names no workspace.`);
  for (const id of table.forced ? workspaceIds : [""]) {
    await tx.execute(sql`select set_config('playproof.workspace_id', ${id}, true)`);
    const query = id && column ? sql`${all} where ${sql.identifier(column)} = ${id}` : all;
    for await (const lines of jsonLines(tx, query)) yield* lines.map((line) => Buffer.from(line));
  }
}

async function* filesOf(store: EvidenceStore, workspaceIds: string[]): AsyncIterable<Buffer | Part> {
  for (const id of workspaceIds) {
    for await (const key of store.list(id)) {
      const file = await store.stream(key);
      if (!file) continue;
      const content = packFile(key, file);
      yield file.size < PART_BYTES ? await buffer(content) : { content, extension: extname(key) };
    }
  }
}

/** Gathers buffers into parts, and passes on what is a part already. Resolves to how many items there were. */
async function inParts(
  items: AsyncIterable<Buffer | Part>,
  folder: string,
  addPart: AddPart,
): Promise<number> {
  const held: Buffer[] = [];
  let [count, bytes] = [0, 0];
  for await (const item of items) {
    count += 1;
    if (!Buffer.isBuffer(item)) {
      await addPart(folder, item);
      continue;
    }
    held.push(item);
    bytes += item.length;
    if (bytes < PART_BYTES) continue;
    await addPart(folder, { content: Buffer.concat(held.splice(0)) });
    bytes = 0;
  }
  if (held.length > 0) await addPart(folder, { content: Buffer.concat(held) });
  return count;
}
