import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { channels } from "@/db/schema/alerts";
import { dump, listTables, loadCases, rowsOf, seedWorld, type World } from "@/e2e/access/world";
import { newDataFolder } from "@/e2e/support/data-folder";
import { apiFor, newMember, platformOn } from "@/e2e/support/platform";
import { startPostgres, testsPostgres } from "@/e2e/support/postgres";
import { finishedRun, runningRun } from "@/e2e/support/runs";
import { unzip } from "@/e2e/support/unzip";
import { inScope } from "@/server/services/scope";
import { type Config, loadConfig } from "../config";
import { openPlatform } from "../open-platform";
import type { Platform } from "../platform";
import { ownPathIn } from "../scratch-folder";
import { loadSecrets } from "../secrets";
import { writeZip } from "../write-zip";
import { MANIFEST } from "./format";
import { restoreBackup } from "./restore-backup";
import { writeBackup } from "./write-backup";

const source = platformOn("PGlite");
const cleanUps: (() => Promise<void>)[] = [];
let worlds: World[];
let file: string;
let runningId: string;
let key: string;

const backUp = ({ db, store, secrets }: Platform, to: string) =>
  writeBackup({ db, store, secret: secrets.session }, to);

async function emptyInstallation(database: string, env = {}) {
  const dataDir = await newDataFolder(database);
  cleanUps.push(() => rm(dataDir, { recursive: true }));
  const server = database === "PostgreSQL" ? await startPostgres() : undefined;
  if (server) cleanUps.push(server.stop);
  return loadConfig({
    PLAYPROOF_DATA_DIR: dataDir,
    DATABASE_URL: server?.url,
    PLAYPROOF_LOG_LEVEL: "error",
    ...env,
  });
}

async function opened<T>(config: Config, work: (platform: Platform) => Promise<T>) {
  const platform = await openPlatform(config);
  return work(platform).finally(platform.close);
}

/** Every row, rule and file, read without the backup's own code. */
async function contents(platform: Platform) {
  const select = async (query: any) =>
    rowsOf(await platform.db.execute(query))
      .map(({ row }) => row)
      .sort();
  const tables = (await listTables(platform)).sort((a, b) => a.name.localeCompare(b.name));
  const all: unknown[] = [tables, platform.secrets];
  all.push(
    await select(
      sql`select pg_get_constraintdef(oid) as row from pg_constraint where contype = 'f' and connamespace = 'public'::regnamespace`,
    ),
  );
  for (const { name } of tables.filter(({ forced }) => !forced)) {
    all.push(await select(sql`select to_jsonb(t)::text as row from ${sql.identifier(name)} t`));
  }
  for (const { owner } of worlds) {
    all.push(await dump({ ...owner, scope: { ...owner.scope, platform } }));
    const files: string[] = [];
    for await (const key of platform.store.list(owner.scope.workspaceId))
      files.push(`${key} ${await platform.store.read(key)}`);
    all.push(files.sort());
  }
  return all;
}

async function altered(change: (files: Record<string, Buffer>, manifest: any) => unknown) {
  const files = await unzip(await readFile(file));
  const manifest = JSON.parse(String(files[MANIFEST]));
  change(files, manifest);
  files[MANIFEST] = Buffer.from(JSON.stringify(manifest));
  const zip = writeZip(async (add) => {
    for (const [name, bytes] of Object.entries(files)) await add(name, bytes);
  });
  await writeFile(`${file}.altered`, await buffer(zip));
  return `${file}.altered`;
}

beforeAll(async () => {
  const all = await loadCases();
  worlds = [await seedWorld(source, all), await seedWorld(source, all)];
  runningId = (await runningRun(worlds[0]!.owner, {}, "https://games.example/running/")).id;
  file = join(source.config.dataDir, "backup.zip");
  key = join(source.config.dataDir, "secrets.json");
  await backUp(source, file);
});
afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
});

test("moves every table from PGlite to PostgreSQL and back", async () => {
  expect((await stat(file)).mode & 0o777).toBe(0o600);
  const expected = await contents(source);
  let latest = file;
  for (const database of testsPostgres ? ["PostgreSQL", "PGlite"] : ["PGlite"]) {
    const config = await emptyInstallation(database);
    await restoreBackup(config, latest, { key });
    await expect(restoreBackup(config, latest)).rejects.toThrow(/not empty/);
    latest = join(config.dataDir, "backup.zip");
    await opened(config, async (platform) => {
      expect(await contents(platform)).toEqual(expected);
      const jobs = await platform.db.execute(
        sql`select 1 from pgboss.job where data ->> 'id' = ${runningId}`,
      );
      expect(rowsOf(jobs)).toHaveLength(1);
      await backUp(platform, latest);
      // New records must get numbers that no restored one has.
      await expect(finishedRun(await newMember(platform), "playable")).resolves.toBeDefined();
    });
  }
});

test("refuses damage, a newer release and another secret before it touches anything", async () => {
  const dataDir = join(source.config.dataDir, "untouched");
  const restore = (from: string, env = {}) =>
    restoreBackup(loadConfig({ PLAYPROOF_DATA_DIR: dataDir, ...env }), from, { key });
  const bytes = await readFile(file);
  await writeFile(`${file}.cut`, bytes.subarray(0, -100));
  await writeFile(`${file}.flipped`, Buffer.from(bytes).fill(0, 100, 110));
  await expect(restore(`${file}.cut`)).rejects.toThrow(/damaged/);
  await expect(restore(`${file}.flipped`)).rejects.toThrow(/damaged/);
  await expect(restore(`${file}.absent`)).rejects.toThrow(/cannot be read/);
  await expect(restore(await altered((_, manifest) => manifest.format++))).rejects.toThrow(/newer/);
  await expect(restore(await altered((_, manifest) => manifest.level++))).rejects.toThrow(/newer/);
  await expect(restore(file, { PLAYPROOF_SECRET: "x".repeat(32) })).rejects.toThrow(
    /PLAYPROOF_SECRET differs/,
  );
  expect(existsSync(dataDir)).toBe(false);
});

test("a backup alone reveals no secret, and restoring asks for the key or for leave to do without", async () => {
  const { owner } = worlds[0]!;
  const [channel] = await inScope(owner.scope, (tx) => tx.select().from(channels));
  const { address } = JSON.parse(source.vault.open(channel!.sealed));
  const everything = Buffer.concat(Object.values(await unzip(await readFile(file)))).toString("latin1");
  expect(everything).toContain(channel!.sealed);
  for (const secret of [source.secrets.session, address]) expect(everything).not.toContain(secret);

  const config = await emptyInstallation("PGlite");
  await expect(restoreBackup(config, file)).rejects.toThrow(/--key.*PLAYPROOF_SECRET.*--without-secrets/);
  await loadSecrets(config.dataDir);
  const another = join(config.dataDir, "secrets.json");
  await expect(restoreBackup(config, file)).rejects.toThrow("does not hold the key");
  await expect(restoreBackup(config, file, { key: another })).rejects.toThrow("another installation");
  await expect(restoreBackup(config, file, { key: file })).rejects.toThrow("cannot be read as a copy");

  await restoreBackup(config, file, { withoutSecrets: true });
  await opened(config, async (platform) => {
    expect(await dump({ ...owner, scope: { ...owner.scope, platform } })).toEqual(await dump(owner));
    expect(() => platform.vault.open(channel!.sealed)).toThrow("cannot be decrypted");
    await expect((await apiFor(platform, { cookie: owner.cookie })).account.me()).rejects.toThrow();
  });
});

test("the server's PLAYPROOF_SECRET is key enough", async () => {
  const config = await emptyInstallation("PGlite", { PLAYPROOF_SECRET: source.secrets.session });
  expect(await restoreBackup(config, file)).toMatchObject({ rows: { workspaces: 2 } });
  expect(existsSync(join(config.dataDir, "secrets.json"))).toBe(false);
});

test("a backup that was killed leaves its draft only until the next", async () => {
  const draft = await ownPathIn(source.config.dataDir, "unfinished-playproof-backup-");
  const left = draft.replace(/\d+$/, String(spawnSync("true").pid));
  await writeFile(left, "half a backup");
  await backUp(source, `${file}.again`);
  expect([existsSync(left), existsSync(draft)]).toEqual([false, false]);
});

test("a late failure leaves it empty, and an older release's backup is migrated on", async () => {
  const config = await emptyInstallation(testsPostgres ? "PostgreSQL" : "PGlite");
  await expect(
    restoreBackup(config, await altered((_, manifest) => manifest.files++), { key }),
  ).rejects.toThrow(/evidence is missing/);
  const { owner } = worlds[0]!;
  expect(existsSync(join(config.dataDir, "evidence", owner.scope.workspaceId))).toBe(false);
  expect(existsSync(join(config.dataDir, "secrets.json"))).toBe(false);

  // The level before retention. A row's keys that it has no column for are passed over.
  await restoreBackup(
    config,
    await altered((_, manifest) => {
      manifest.level = 1798224178471;
      // It had no such tables, so the migrations must work out the same sums.
      delete manifest.rows.group_figures;
      delete manifest.rows.model_hours;
      for (const table of [
        "trusted_keys",
        "portals",
        "approved_states",
        "changes",
        "game_columns",
        "incident_notes",
        "upload_links",
        "owed_steps",
      ])
        delete manifest.rows[table];
    }),
    { key },
  );
  const sums = (platform: Platform) =>
    Promise.all(
      worlds.map(({ owner }) =>
        inScope({ ...owner.scope, platform }, async (tx) => {
          const rows = await tx.execute(sql`
            select to_jsonb(t)::text as row from group_figures t
            union all select to_jsonb(t)::text from model_hours t
            union all select id::text from runs order by 1`);
          return rowsOf(rows);
        }),
      ),
    );
  expect(await opened(config, sums)).toEqual(await sums(source));
});
