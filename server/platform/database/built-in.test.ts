import fs, { cpSync, readlinkSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { join, relative } from "node:path";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { users } from "@/db/schema/accounts";
import { rowsOf } from "@/e2e/access/world";
import { newDataFolder } from "@/e2e/support/data-folder";
import { startMonitoring } from "@/server/jobs/start-monitoring";
import { loadConfig } from "../config";
import { openPlatform } from "../open-platform";
import { openDatabase } from "./open-database";

async function newConfig() {
  const dataDir = await newDataFolder("PGlite");
  onTestFinished(() => rm(dataDir, { recursive: true }));
  return loadConfig({ PLAYPROOF_DATA_DIR: dataDir, PLAYPROOF_LOG_LEVEL: "error" });
}

test.runIf(process.platform === "linux")("a write that was acknowledged outlasts a power cut", async () => {
  // The second folder is what the disk holds: a file reaches it only when it is synced.
  const [running, disk] = [await newConfig(), await newConfig()];
  const { fsyncSync } = fs;
  const spy = vi.spyOn(fs, "fsyncSync").mockImplementation((fd) => {
    fsyncSync(fd);
    const file = readlinkSync(`/proc/self/fd/${fd}`);
    if (file.startsWith(running.dataDir) && statSync(file).isFile())
      cpSync(file, join(disk.dataDir, relative(running.dataDir, file)));
  });
  syncBuiltinESMExports();
  const before = await openDatabase(running);
  await before.db
    .insert(users)
    .values({ email: "kept@example.com" })
    .finally(() => {
      spy.mockRestore();
      syncBuiltinESMExports();
    });
  await before.close();

  const after = await openDatabase(disk);
  expect(await after.db.select().from(users).finally(after.close)).toMatchObject([
    { email: "kept@example.com" },
  ]);
});

test("a server vacuums it and cuts its log short", async () => {
  const platform = await openPlatform(await newConfig());
  const one = async (query: string) => Object.values(rowsOf(await platform.db.execute(sql.raw(query)))[0])[0];
  const checkpoint = () => one("select redo_lsn::text from pg_control_checkpoint()");
  const size = () => one("select pg_relation_size('users')::int");
  await platform.db.execute(sql`insert into users (email) select generate_series(1, 10000)`);
  await platform.db.delete(users);
  expect(await size()).toBeGreaterThan(500_000);
  const first = await checkpoint();

  const stop = await startMonitoring(platform);
  try {
    await vi.waitFor(async () => expect(await checkpoint()).not.toBe(first), 30_000);
    expect(await size()).toBe(0);
  } finally {
    await stop().finally(platform.close);
  }
});
