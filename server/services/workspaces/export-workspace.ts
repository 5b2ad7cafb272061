import { randomUUID } from "node:crypto";
import { type FileHandle, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { enterWorkspace } from "@/db/with-workspace";
import { writeZip } from "@/server/platform/write-zip";
import { recordAudit } from "../audit/record-audit";
import type { Scope } from "../scope";
import { currentWorkspaceRow } from "./current-workspace";
import { exportRows } from "./export-rows";

const CHUNK_BYTES = 2 ** 18;

interface Part {
  name: string;
  start: number;
  end: number;
}

/** A zip of a workspace's rows and files. The rows wait on disk, so that a slow download holds no transaction open. */
export async function exportWorkspace(scope: Scope): Promise<{ slug: string; zip: Readable }> {
  const { platform, workspaceId } = scope;
  const path = join(tmpdir(), `playproof-export-${randomUUID()}`);
  const spool = await open(path, "wx+", 0o600);
  try {
    // Without a name it is gone when the process is.
    await rm(path);
    const { slug, parts } = await spoolRows(scope, spool);
    const zip = writeZip(async (add) => {
      try {
        for (const part of parts) await add(`rows/${part.name}.jsonl`, readPart(spool, part));
      } finally {
        await spool.close();
      }
      for await (const key of platform.store.list(workspaceId)) {
        const file = await platform.store.stream(key);
        if (file) await add(`evidence${key.slice(workspaceId.length)}`, file.content);
      }
    });
    return { slug, zip };
  } catch (error) {
    await spool.close();
    throw error;
  }
}

function spoolRows(scope: Scope, spool: FileHandle): Promise<{ slug: string; parts: Part[] }> {
  return scope.platform.db.transaction(
    async (tx) => {
      await enterWorkspace(tx, scope.workspaceId);
      const workspace = await currentWorkspaceRow(tx);
      const parts: Part[] = [];
      for await (const { name, lines } of exportRows(tx)) {
        for await (const some of lines) await spool.appendFile(some.join(""));
        parts.push({ name, start: parts.at(-1)?.end ?? 0, end: (await spool.stat()).size });
      }
      await recordAudit(scope, tx, "workspace.exported", workspace);
      return { slug: workspace.slug, parts };
    },
    { isolationLevel: "repeatable read" },
  );
}

async function* readPart(spool: FileHandle, { start, end }: Part): AsyncIterable<Uint8Array> {
  for (let position = start; position < end; position += CHUNK_BYTES) {
    const buffer = Buffer.alloc(Math.min(CHUNK_BYTES, end - position));
    yield (await spool.read({ buffer, position })).buffer;
  }
}
