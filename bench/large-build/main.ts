// The peak memory of uploading, backing up and restoring one build, on a folder and on S3. It needs Linux.

import { randomBytes } from "node:crypto";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasServices, startS3 } from "@/e2e/pool/services";
import { playproof } from "@/e2e/support/command";
import { newDataFolder } from "@/e2e/support/data-folder";
import { newMember } from "@/e2e/support/members";
import { freePort } from "@/e2e/support/ports";
import { launch, type Settings } from "@/e2e/support/server";
import { zipOf } from "@/e2e/support/zips";
import { loadConfig } from "@/server/platform/config";
import { openPlatform } from "@/server/platform/open-platform";
import { type Defer, withCleanUps } from "../clean-ups";

const SIZES_MIB = [1, 200];
/** For what a server does as it starts. */
const SETTLE_MS = 5000;
const PRINT_STATUS = `import { readFileSync } from "node:fs";
  process.on("exit", () => console.error(readFileSync("/proc/self/status", "utf8")));`;

/** In MB. A process's own count, where `maxRSS` would start from its parent's. */
function peakIn(status: string): number {
  return Math.round((Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024) / 1e6);
}

async function installation(defer: Defer, database: string, store: Settings): Promise<Settings> {
  const dataDir = await newDataFolder(database);
  defer(() => rm(dataDir, { recursive: true }));
  return { ...store, PLAYPROOF_DATA_DIR: dataDir, PLAYPROOF_SECRET: "s".repeat(32) };
}

/** How far the server's memory rises above what it held before. */
async function upload(defer: Defer, settings: Settings, zip: Buffer): Promise<number> {
  const platform = await openPlatform(loadConfig(settings));
  const { api, workspace } = await newMember(platform);
  const { key } = await api.keys.create({ workspace, name: "CI", scopes: ["builds:write"] });
  await platform.close();
  const port = await freePort();
  const server = launch("serve", { ...settings, PORT: String(port) });
  defer(() => server.stop());
  await server.ready;
  const send = (body: Buffer): Promise<Response> =>
    fetch(`http://localhost:${port}/api/v1/builds?name=Large`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}` },
      body: new Uint8Array(body),
    });
  const peak = async (): Promise<number> => peakIn(await readFile(`/proc/${server.pid}/status`, "utf8"));

  // It is refused, and loads the route's code.
  await send(Buffer.from("no zip"));
  await sleep(SETTLE_MS);
  await writeFile(`/proc/${server.pid}/clear_refs`, "5");
  const before = await peak();
  const response = await send(zip);
  if (!response.ok) throw new Error(await response.text());
  const rise = (await peak()) - before;
  await server.stop();
  return rise;
}

async function peakOf(args: string[], settings: Settings): Promise<number> {
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(PRINT_STATUS)}`;
  const { status, stderr } = await playproof(args, { ...settings, NODE_OPTIONS });
  if (status !== 0) throw new Error(stderr);
  return peakIn(stderr);
}

await withCleanUps(async (defer) => {
  const stores: Record<string, Settings> = { Folder: {} };
  if (hasServices) {
    const { env, kill } = await startS3();
    defer(kill);
    stores.S3 = env;
  }
  console.log(
    "| Store | Build | Upload adds | Backup peaks at | Restore peaks at | Restore that also makes the database |\n|---|---|---|---|---|---|",
  );
  for (const [name, store] of Object.entries(stores)) {
    for (const size of SIZES_MIB) {
      const zip = await zipOf(
        { "index.html": "", "game.data": randomBytes(size * 2 ** 20) },
        { compress: false },
      );
      const source = await installation(defer, "PGlite", store);
      const file = join(source.PLAYPROOF_DATA_DIR ?? "", "backup.zip");
      const figures = [
        await upload(defer, source, zip),
        await peakOf(["backup", file], source),
        await peakOf(["restore", file], await installation(defer, "PGlite", store)),
        await peakOf(["restore", file], await installation(defer, "none", store)),
      ];
      console.log(`| ${name} | ${size} MiB | ${figures.map((figure) => `${figure} MB`).join(" | ")} |`);
    }
  }
});
